// Odds and reach, shown while a player moves.

export function setUpForesight() {}
