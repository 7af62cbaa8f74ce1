"""The model store: finding, verifying and downloading model folders. It never imports torch."""
