"""What judges the sides' chances in this game, as `python -m tests.selfplay fit` prints it."""

from rules.computer.habits import Weights

# Fitted to 80 games.
WEIGHTS: Weights = {
    "seat": (0.71, 0.0),
    "time": (0.0, 1.59),
    "move": (0.59, 0.57),
    "troops": (1.25, 2.7),
    "odds": (3.1, 2.48),
    "want": (0.87, 1.36),
    "shock": (0.5, 0.5),
    "outflanking": (0.2, 0.52),
    "ground": (0.94, 0.54),
    "lead": (0.26, 0.29),
    "brink": (1.0, 1.0),
    "points": (2.0, 2.06),
    "progress": (1.5, 1.5),
    "goals": (0.5, 0.31),
    "footholds": (0.67, 0.63),
    "garrison": (0.78, 0.61),
    "siege": (0.76, 0.97),
    "approach": (1.86, 0.82),
    "late lead": (1.4, 1.1),
    "late points": (3.0, 1.97),
    "late goals": (0.78, 0.23),
    "late want": (0.42, 0.34),
    "late siege": (0.48, 0.49),
    "late garrison": (1.15, 0.41),
    "storm": (0.99, 1.79),
    "going": (0.21, 0.06),
}
