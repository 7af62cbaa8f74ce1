"""A training run's progress in a terminal."""

import sys
from collections.abc import Iterable

from workbench.training.progress import Event, Outcome, Step


def show_progress(events: Iterable[Event]) -> None:
    from tqdm import tqdm

    with tqdm(
        total=1.0, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}", disable=None, leave=False
    ) as bar:
        for event in events:
            if isinstance(event, Step):
                bar.set_description(event.task, refresh=False)
                bar.set_postfix_str(f"loss {event.loss:.2f}", refresh=False)
                bar.update(event.done - bar.n)
            else:
                bar.write(str(event), sys.stdout if isinstance(event, Outcome) else sys.stderr)
