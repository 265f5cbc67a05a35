"""Gives every student the same random numbers."""

import random
import sys
from pathlib import Path
from typing import Any


class Chance:
    def __init__(self, seed: str, files: list[str]) -> None:
        self.seed = seed
        # Tests that choose a seed may count on the numbers that follow from it.
        self.is_chosen = any(b"seed(" in Path(file).read_bytes() for file in files)
        self.seeds = seeds = random.Random(seed)
        given = random.Random.seed

        def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
            given(self, seeds.getrandbits(64) if a is None else a, version)

        setattr(random.Random, "seed", seeded)  # noqa: B010
        random.seed = vars(random)["_inst"].seed
        random.seed()

    def restart(self, place: str) -> None:
        """The numbers for a file or a test do not depend on which others ran before."""
        self.seeds.seed(self.seed + place)
        if not self.is_chosen:
            random.seed()
            if "numpy" in sys.modules:
                sys.modules["numpy"].random.seed(self.seeds.getrandbits(32))
        if core := sys.modules.get("hypothesis.core"):
            vars(core)["global_force_seed"] = int(self.seed)
        # Hypothesis would also try the constants in each student's own source.
        providers = sys.modules.get("hypothesis.internal.conjecture.providers")
        if providers and hasattr(providers, "is_local_module_file"):
            vars(providers)["is_local_module_file"] = lambda _: False
