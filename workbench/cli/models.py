"""`workbench models`."""

from workbench.cli.options import write_output


def models() -> None:
    """List the installed models, with their scores."""
    from workbench.pipeline.catalog import HEADLINE_METRICS, installed_models

    lines = []
    for model in installed_models():
        origin = "bundled" if model.bundled else model.folder
        lines.append(
            f"{model.name}  {model.problem or model.description} ({model.megabytes:.0f} MB, {origin})\n"
        )
        if model.criteria:
            lines.append(f"    criteria: {', '.join(model.criteria)}\n")
        for name, scores in model.scores:
            figures = (f"  {metric} {scores[metric]:.2f}" for metric in HEADLINE_METRICS if metric in scores)
            lines.append(f"    {name}:{''.join(figures)}\n")
    write_output(lines, None)
