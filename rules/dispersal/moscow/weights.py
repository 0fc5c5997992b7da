"""What judges the sides' chances in this game, as `python -m tests.selfplay fit` prints it."""

from rules.computer.habits import Weights

# Fitted to 360 games.
WEIGHTS: Weights = {
    "seat": (0.0, 0.82),
    "time": (2.18, 0.0),
    "move": (0.54, 0.56),
    "troops": (1.45, 1.95),
    "odds": (2.46, 3.17),
    "want": (1.17, 1.56),
    "shock": (0.15, 0.35),
    "outflanking": (0.15, 0.12),
    "ground": (0.12, 0.12),
    "lead": (0.03, 0.03),
    "brink": (0.3, 1.0),
    "points": (2.0, 2.0),
    "progress": (1.5, 1.5),
    "goals": (0.09, 0.09),
    "footholds": (0.94, 0.98),
    "garrison": (0.71, 0.15),
    "siege": (0.24, 0.45),
    "approach": (0.45, 0.53),
    "late lead": (0.18, 0.57),
    "late points": (3.0, 3.0),
    "late goals": (0.09, 0.28),
    "late want": (0.43, 0.52),
    "late siege": (0.15, 0.43),
    "late garrison": (0.62, 0.4),
    "storm": (0.69, 0.3),
    "going": (0.11, 0.29),
}
