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

# Fitted to 160 games.
WINTER: Weights = {
    "seat": (0.0, 0.72),
    "time": (1.68, 0.0),
    "move": (0.25, 0.26),
    "troops": (0.6, 3.14),
    "odds": (2.07, 2.69),
    "want": (1.79, 0.45),
    "shock": (0.21, 0.15),
    "outflanking": (0.33, 0.12),
    "ground": (0.12, 0.12),
    "lead": (0.11, 0.18),
    "brink": (1.06, 1.38),
    "points": (2.0, 2.0),
    "progress": (1.5, 1.5),
    "goals": (0.32, 0.09),
    "footholds": (0.44, 0.48),
    "garrison": (0.39, 0.15),
    "siege": (0.24, 0.73),
    "approach": (1.1, 0.45),
    "late lead": (0.18, 0.63),
    "late points": (3.0, 3.0),
    "late goals": (0.09, 0.48),
    "late want": (0.55, 0.15),
    "late siege": (0.37, 0.37),
    "late garrison": (0.82, 0.15),
    "storm": (0.3, 0.3),
    "going": (0.52, 0.06),
}
"""For November and the campaign, which either side can win outright."""
