"""`workbench models`."""

from workbench.cli.options import write_output

_METRICS = ("Words", "UPOS", "LAS")


def models() -> None:
    """List the installed models, with their scores."""
    from workbench.pipeline.catalog import installed_models

    lines = []
    for model in installed_models():
        origin = "bundled" if model.bundled else model.folder
        lines.append(
            f"{model.name}  {model.problem or model.description} ({model.megabytes:.0f} MB, {origin})\n"
        )
        for name, scores in model.scores:
            lines.append(f"    {name}:{''.join(f'  {m} {scores[m]:.2f}' for m in _METRICS if m in scores)}\n")
    write_output(lines, None)
