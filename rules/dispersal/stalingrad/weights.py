"""What judges the sides' chances in this game, as `python -m tests.selfplay fit` prints it."""

from rules.computer.habits import Weights

# Fitted to 481 games.
JULY: Weights = {
    "seat": (0.0, 3.17),
    "time": (3.91, 0.0),
    "move": (0.3, 0.37),
    "troops": (1.53, 0.6),
    "odds": (1.2, 2.54),
    "want": (1.4, 0.45),
    "shock": (0.33, 0.15),
    "outflanking": (0.12, 0.12),
    "ground": (0.12, 0.12),
    "lead": (0.19, 0.26),
    "brink": (1.41, 1.0),
    "points": (2.0, 2.0),
    "progress": (1.5, 1.5),
    "goals": (0.44, 0.09),
    "footholds": (0.4, 0.57),
    "garrison": (0.41, 0.51),
    "siege": (0.71, 0.83),
    "approach": (1.03, 0.45),
    "late lead": (0.18, 0.18),
    "late points": (3.0, 3.0),
    "late goals": (0.09, 0.09),
    "late want": (0.51, 0.33),
    "late siege": (0.71, 0.45),
    "late garrison": (0.83, 0.86),
    "storm": (0.3, 0.33),
    "going": (0.06, 0.71),
}

# Fitted to 180 games.
WINTER: Weights = {
    "seat": (0.0, 0.78),
    "time": (1.63, 0.0),
    "move": (0.26, 0.28),
    "troops": (0.84, 3.03),
    "odds": (2.43, 3.11),
    "want": (1.67, 0.45),
    "shock": (0.34, 0.15),
    "outflanking": (0.37, 0.12),
    "ground": (0.12, 0.12),
    "lead": (0.11, 0.19),
    "brink": (1.06, 1.45),
    "points": (2.0, 2.0),
    "progress": (1.5, 1.5),
    "goals": (0.32, 0.09),
    "footholds": (0.39, 0.43),
    "garrison": (0.35, 0.15),
    "siege": (0.24, 0.74),
    "approach": (1.38, 0.45),
    "late lead": (0.59, 0.63),
    "late points": (3.0, 3.0),
    "late goals": (0.29, 0.49),
    "late want": (0.52, 0.15),
    "late siege": (0.38, 0.38),
    "late garrison": (1.01, 0.25),
    "storm": (0.3, 0.3),
    "going": (0.27, 0.06),
}
"""For November and the campaign, which either side can win outright."""
