"""Rule 2.2: what the strategic games ask of the side that is not on turn."""

from rules.core.units import Side
from rules.dispersal.standing import INTERCEPT, PULL_BACK, PULL_BACK_TOWARD, STAND
from rules.dispersal.strategic.gamble import NUMBER

QUESTIONS = {
    Side.AXIS: (STAND, PULL_BACK, PULL_BACK_TOWARD, INTERCEPT, NUMBER),
    Side.SOVIET: (PULL_BACK, PULL_BACK_TOWARD, INTERCEPT),
}
