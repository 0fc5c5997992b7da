// Plans: private copies of a position.

export function setUpPlans() {}
