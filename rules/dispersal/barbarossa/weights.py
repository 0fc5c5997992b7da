"""What judges the sides' chances in this game, as `python -m tests.selfplay fit` prints it."""

from rules.computer.habits import Weights

# Fitted to 140 games.
WEIGHTS: Weights = {
    "seat": (0.0, 3.12),
    "time": (1.45, 0.0),
    "move": (0.41, 0.49),
    "troops": (4.89, 0.97),
    "odds": (2.42, 5.14),
    "want": (0.94, 0.56),
    "shock": (0.19, 0.42),
    "outflanking": (0.12, 0.32),
    "ground": (0.12, 0.12),
    "lead": (0.1, 0.03),
    "brink": (0.99, 0.43),
    "points": (0.6, 0.6),
    "progress": (1.5, 1.5),
    "goals": (0.09, 0.09),
    "footholds": (0.15, 0.29),
    "garrison": (0.23, 0.65),
    "siege": (1.36, 0.97),
    "approach": (0.45, 1.28),
    "late lead": (0.62, 0.34),
    "late points": (5.0, 1.86),
    "late goals": (0.44, 0.22),
    "late want": (0.45, 0.42),
    "late siege": (0.54, 0.51),
    "late garrison": (0.77, 0.56),
    "storm": (0.3, 1.33),
    "going": (0.59, 1.48),
}
