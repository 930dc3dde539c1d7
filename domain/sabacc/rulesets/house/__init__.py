"""The house rules that several rule sets share: named hands, rounds and stakes."""
