"""What judges the sides' chances in this game, as `python -m tests.selfplay fit` prints it."""

from rules.computer.habits import Weights

# Fitted to 100 games.
WEIGHTS: Weights = {
    "seat": (2.52, 0.0),
    "time": (0.0, 1.68),
    "move": (0.42, 0.36),
    "troops": (4.78, 2.59),
    "odds": (9.07, 6.87),
    "want": (0.45, 0.45),
    "shock": (0.5, 0.5),
    "outflanking": (0.12, 0.18),
    "ground": (0.38, 0.34),
    "lead": (0.03, 0.03),
    "brink": (1.0, 1.0),
    "points": (1.26, 0.65),
    "progress": (1.5, 1.5),
    "goals": (0.3, 0.3),
    "footholds": (0.5, 0.5),
    "garrison": (0.5, 0.5),
    "siege": (0.8, 0.8),
    "approach": (1.5, 1.5),
    "late lead": (0.18, 0.18),
    "late points": (3.91, 2.95),
    "late goals": (0.3, 0.3),
    "late want": (0.3, 0.26),
    "late siege": (0.5, 0.5),
    "late garrison": (0.5, 0.5),
    "storm": (1.0, 1.0),
    "going": (0.38, 0.06),
}
