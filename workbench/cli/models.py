"""`workbench models`."""

from typing import Annotated

import typer

from workbench.cli.options import warn, write_output


def models(
    download: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fetch this model's encoder now, for use offline.")
    ] = None,
    events: Annotated[
        bool, typer.Option("--events", help="Print a download's progress as percentages.")
    ] = False,
) -> None:
    """List the installed models, with their scores."""
    from workbench.store.catalog import installed_models, model_info

    if download:
        base = model_info(download).base
        path = base and base.fetch((lambda share: print(int(100 * share), flush=True)) if events else None)
        warn(f"{download} is ready: its encoder is {path}" if base else f"{download} needs no download")
        return
    lines = []
    for model in installed_models():
        origin = "bundled" if model.bundled else model.folder
        lines.append(
            f"{model.name}  {model.problem or model.description} ({model.megabytes:.0f} MB, {origin})\n"
        )
        if model.base:
            state = "downloaded on first use" if model.awaits_download else "downloaded"
            lines.append(f"    encoder: {model.base}, {state}\n")
        if model.criteria:
            lines.append(f"    criteria: {', '.join(model.criteria)}\n")
        for name, scores in model.headline_scores:
            lines.append(f"    {name}:{''.join(f'  {metric} {f1:.2f}' for metric, f1 in scores)}\n")
    write_output(lines, None)
