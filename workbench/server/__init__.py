"""The preview page, and a web service that answers as UDPipe's does."""
