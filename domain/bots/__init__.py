"""Computer players. Each is a pure function of its own view and its own random stream."""
