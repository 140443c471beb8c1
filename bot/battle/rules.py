"""A battle's state, and the moves that change it. Each move returns the new state or refuses."""

from typing import Literal, NamedTuple

from openskill.models import PlackettLuce

from bot.ranking import Origin
from engine.limits import Refusal

Phase = Literal["invited", "writing", "voting", "over"]
Ending = Literal["declined", "withdrawn", "unanswered", "no-show", "voted"]

ACCEPT_MINUTES = 15
DEFAULT_MINUTES = 30
MAX_BATTLE_BARS = 32


class Contestant(NamedTuple):
    side: int  # 0 challenged 1
    user_id: int
    name: str
    lyrics: str | None = None
    copied: Origin | None = None


class Battle(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    topic: str | None
    minutes: int  # to write, and again to vote
    rated: bool
    contestants: tuple[Contestant, ...]  # two, unless one has had their data erased
    phase: Phase = "invited"
    deadline: int | None = None
    announced: bool = False
    ending: Ending | None = None
    message_id: int | None = None
    tally: tuple[int, int] = (0, 0)

    def contestant(self, user_id: int) -> Contestant | None:
        return next((one for one in self.contestants if one.user_id == user_id), None)

    def is_due(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now

    def deadline_from(self, now: int) -> int | None:
        """When this phase ends if it is announced now. No clock runs on a phase that nobody has been told of."""
        if self.phase == "over":
            return None
        return now + 60 * (ACCEPT_MINUTES if self.phase == "invited" else self.minutes)

    def enter(self, phase: Phase, ending: Ending | None = None) -> "Battle":
        return self._replace(phase=phase, ending=ending, deadline=None, announced=False)


class Rating(NamedTuple):
    mu: float = 25.0  # OpenSkill's starting values
    sigma: float = 25 / 3
    wins: int = 0
    losses: int = 0
    draws: int = 0


def shown_rating(mu: float) -> int:
    """Skill on a scale where everyone starts at 1000."""
    return round(40 * mu)


def accept(battle: Battle, user_id: int, now: int) -> Battle:
    if _require_contestant(battle, "invited", user_id, now).side == 0:
        raise Refusal("Only the member who was challenged can accept.")
    return battle.enter("writing")


def decline(battle: Battle, user_id: int, now: int) -> Battle:
    side = _require_contestant(battle, "invited", user_id, now).side
    return battle.enter("over", "declined" if side else "withdrawn")


def check_may_write(battle: Battle, user_id: int, now: int) -> Contestant:
    return _require_contestant(battle, "writing", user_id, now)


def hand_in(battle: Battle, user_id: int, lyrics: str, copied: Origin | None, now: int) -> Battle:
    writer = check_may_write(battle, user_id, now)
    both = tuple(one._replace(lyrics=lyrics, copied=copied) if one is writer else one for one in battle.contestants)
    battle = battle._replace(contestants=both)
    return battle.enter("voting") if all(one.lyrics for one in both) else battle


def check_may_vote(battle: Battle, user_id: int, now: int) -> None:
    _require_phase(battle, "voting", now)
    if battle.contestant(user_id):
        raise Refusal("Contestants don't vote in their own battle.")


def run_out(battle: Battle, now: int) -> Battle:
    """End a battle whose deadline has passed."""
    if not battle.is_due(now):
        return battle
    endings: dict[Phase, Ending] = {"invited": "unanswered", "writing": "no-show", "voting": "voted"}
    return battle.enter("over", endings[battle.phase])


def rate(before: list[Rating], tally: tuple[int, int]) -> list[Rating]:
    model = PlackettLuce()
    teams = [[model.rating(mu=rating.mu, sigma=rating.sigma)] for rating in before]
    after = model.rate(teams, scores=[float(votes) for votes in tally])
    return [
        Rating(new.mu, new.sigma, old.wins + (own > other), old.losses + (own < other), old.draws + (own == other))
        for old, (new,), own, other in zip(before, after, tally, tally[::-1], strict=True)
    ]


def _require_phase(battle: Battle, phase: Phase, now: int) -> None:
    if battle.phase == "over":
        raise Refusal("This battle is over.")
    if battle.phase != phase:
        raise Refusal(f"This battle has already moved on to the {battle.phase}.")
    if battle.is_due(now):
        raise Refusal("Time is up.")


def _require_contestant(battle: Battle, phase: Phase, user_id: int, now: int) -> Contestant:
    _require_phase(battle, phase, now)
    if contestant := battle.contestant(user_id):
        return contestant
    raise Refusal("That button is for the two contestants.")
