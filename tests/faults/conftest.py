import pytest


@pytest.fixture
def report(request, capsys, sized):
    """Shows a full run's counts."""

    def show(counts):
        if sized(False, True):
            with capsys.disabled():
                figures = ", ".join(f"{count:,} {name}" for name, count in counts.items())
                print(f"\n{request.node.name}: {figures}")

    return show
