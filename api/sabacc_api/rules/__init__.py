"""The rules without a game: rule sets, verdicts, odds and settlements."""
