"""The searches behind a patience's solvers. Each leaves out only moves that no win needs."""
