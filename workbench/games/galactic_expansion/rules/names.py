"""The game's words: its rules, aliens, moons and kinds of move."""

from workbench.kit import RuleNames, Titled


class Rule(RuleNames):
    SET_UP = "Setting up"
    INCOME = "Income"
    NEW_HAND = "Running out of cards"
    REGROUP = "Leaving the warp"
    DESTINY = "Destiny"
    OWN_COLOUR = "Your own colour"
    EXPANSION = "The Expansion Rule"
    RANGE = "Long range"
    CONE = "The cone"
    BUYING = "Buying cards"
    ALLIES = "Allies"
    CARDS = "Playing cards"
    TOTALS = "Attack totals"
    OUTCOME = "The outcome"
    LANDING = "Landing"
    LOSSES = "Losses"
    CONSOLATION = "Consolation"
    REWARDS = "Rewards"
    RETURNING = "Returning tokens"
    DEAL = "Deals"
    NO_DEAL = "Failing to deal"
    SECOND = "The second challenge"
    MOONS = "Moons"
    PEEKING = "Looking at moons"
    RESERVE = "The reserve"
    ESTABLISHMENT = "Becoming established"
    VICTORY = "Winning"
    MACRON = "Macron"
    VIRUS = "Virus"
    ZOMBIE = "Zombie"
    CLONE = "Clone"
    ANTI_MATTER = "Anti-Matter"
    VOID = "Void"
    PACIFIST = "Pacifist"
    WARPISH = "Warpish"
    TRADER = "Trader"
    PARASITE = "Parasite"


class Alien(Titled):
    MACRON, VIRUS, ZOMBIE, CLONE, ANTI_MATTER, VOID, PACIFIST, WARPISH, TRADER, PARASITE = range(10)

    def __str__(self) -> str:
        return str(Rule[self.name])


class Moon(Titled):
    BLANK, WIDE, NARROW, ARCHIVE, RESCUE, TRAP = range(6)


ALIEN_NAMES, MOON_NAMES = tuple(map(str, Alien)), tuple(map(str, Moon))
ACTIONS = (
    BUY_TOKEN := "Buy a token from the warp",
    FLIP_AGAIN := "Flip destiny again",
    LONG_RANGE := "Attack at long range",
    AIM_AT_MOON := "Aim at a moon",
    AIM_AT_HOME := "Aim at a home planet",
    BUY_CARDS := "Buy cards",
    INVITE := "Invite allies",
    JOIN_OFFENCE := "Join the offence",
    JOIN_DEFENCE := "Join the defence",
    COMPROMISE := "Play a compromise",
    ACCEPT_DEAL := "Accept a deal",
    BRING_RESERVE := "Bring in reserves",
    CHALLENGE_AGAIN := "Make a second challenge",
)
