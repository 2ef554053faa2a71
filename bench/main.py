"""Measures playmoney, and prints each figure as its median with the lowest and highest round."""

import argparse

import baseline
import costs
import drills
import growth
import intents
import noisy
import packages
import peers
import postgres
import refusals
import seeding

PARTS = {
    "baseline": baseline.run,
    "peers": peers.run,
    "intents": intents.run,
    "neighbours": growth.neighbours,
    "noisy": noisy.run,
    "refusals": refusals.run,
    "businesses": growth.businesses,
    "fixtures": seeding.run,
    "clock": growth.clock,
    "rows": growth.rows,
    "late": costs.late_writes,
    "filters": costs.filters,
    "postgres": postgres.run,
    "drills": drills.run,
    "packages": packages.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=4, help="the length of one load")
    options = parser.parse_args()
    for part in options.only or PARTS:
        PARTS[part](options.rounds, options.seconds).print()


if __name__ == "__main__":
    main()
