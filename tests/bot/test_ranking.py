from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ranking import period_at, points

quick = settings(derandomize=True, deadline=None)


@quick
@given(st.lists(st.floats(0, 1)), st.floats(0, 1))
def test_another_verse_never_lowers_the_points(densities, another):
    assert points([*densities, another]) >= points(densities)


@quick
@given(st.sampled_from(["week", "month"]), st.integers(1_500_000_000, 4_000_000_000))
def test_periods_tile_time(span, moment):
    period = period_at(span, moment)
    assert period.start <= moment < period.end
    assert period_at(span, period.start) == period_at(span, period.end - 1) == period
    assert period_at(span, period.end).start == period.end
