"""The server's speed and size, beside baselines and the first release. See docs/speed.md.

python -m tests.bench.server [MEASURE ...]
"""

import sys

from tests.bench.measures import growth, locks, processor, rates, sizes
from tests.bench.rig import Rig
from tests.bench.trees import FIRST_RELEASE, unpacked

MEASURES = {
    measure.__name__: measure
    for measure in (
        processor.order_cost,
        processor.order_cost_at_once,
        processor.order_cost_large,
        processor.help_cost,
        rates.polls,
        rates.orders,
        rates.orders_postgresql,
        rates.large_game,
        rates.rules_alone,
        growth.late_orders,
        growth.stored_games,
        sizes.deltas,
        sizes.database_size,
        sizes.memory,
        sizes.long_export,
        locks.rename,
        locks.tournament,
    )
}


def main(chosen):
    if not MEASURES.keys() >= set(chosen):
        sys.exit(f"The measures are {', '.join(MEASURES)}.")
    with unpacked(FIRST_RELEASE) as first_release:
        for name in chosen or MEASURES:
            with Rig(first_release) as rig:
                for title, figure in MEASURES[name](rig):
                    sys.stdout.write(f"{title:<52}{figure}\n")
                    sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
