"""Private: runs games' solvers in a process of their own, and checks their answers."""
