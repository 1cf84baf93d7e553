"""Keep the town above water together, until the last storm has blown over."""

from workbench.kit import *

from .parameters import SIDE, Rules


class Rule(RuleNames):
    BAIL, TOOL, STORM, DROWN = "Bailing", "Tools", "Storms", "Drowning"
    END = "The end"


class District(Square):
    water: int
    sandbags: int
    drowned: bool


class Warden(Player):
    hand: FaceUp = zone("Tools")
    post: District | None


class State(Tabletop):
    seats: Seats[Warden]
    board: Grid[District] = square_grid(SIDE, SIDE)
    storms: Deck
    past_storms: FaceUp
    depot: Deck = zone(refill="used")
    used: FaceUp
    actions: int


async def play_game(state: State, rules: Rules) -> None:
    state.storms.fill(row for row in rules.cards if row.kind == "storm")
    state.depot.fill(row for row in rules.cards if row.kind != "storm")
    state.storms.shuffle()
    state.depot.shuffle()
    for me in state.seats:
        me.post = state.board[2, 2]
        state.depot.deal(me.hand, rules.hand_size)
    for me in state.each_turn():
        state.actions = rules.actions
        while state.actions and me.post:
            await act(state, rules, me, me.post)
            state.actions -= 1
        state.depot.deal(me.hand, min(1, rules.hand_size - len(me.hand)))
        for storm in state.storms[-1:]:
            storm.play(state.past_storms, quietly=True)
            say(Rule.STORM, f"{storm} pours {storm.value} water on {path_of(storm)}.")
            for district in hit_by(state, storm):
                flood(rules, district, storm.value)
        if sum(district.drowned for district in state.board) >= rules.most_drowned:
            say(Rule.END, "Too many districts have drowned, and the town is lost.")
            state.all_lose()
        elif not state.storms:
            say(Rule.END, "The last storm has blown over, and the town stands.")
            state.all_win()


async def act(state: State, rules: Rules, me: Warden, here: District) -> None:
    match await me.choose(
        ["Bail", *(("Walk to", district) for district in here.neighbours), *me.hand, "Wait"],
        f"Bail, walk or use a tool. You have {plural(state.actions, 'action')} left.",
        unless=is_dry,
    ):  # fmt: skip
        case "Bail":
            drain(Rule.BAIL, here, rules.bail)
        case ("Walk to", District() as district):
            me.post = district
            measure("walks", player=me)
        case PlayingCard() as tool:
            tool.play(state.used)
            await use(state, me, here, tool)


def is_dry(me: Warden, choice: object) -> Refusal:
    in_vain = choice == "Bail" and me.post is not None and me.post.water == 0
    return refuse(Rule.BAIL, "There is no water here to bail.") if in_vain else ALLOWED


async def use(state: State, me: Warden, here: District, tool: PlayingCard) -> None:
    if tool.kind == "forecast":
        coming = state.storms[::-1][: tool.value]
        for storm in coming:
            storm.reveal()
        prompt = "Put one of these storms off to the end?"
        if later := await me.may_choose(coming, prompt, name="delay", same_move=True):
            later.move_to(state.storms, bottom=True, quietly=True)
            say(Rule.TOOL, f"{me} puts {later} off to the end.")
        return
    site = await me.choose(
        reach(here, tool), f"Where do you use the {tool}?", name="site", about=tool, same_move=True
    )
    if tool.kind == "sandbags":
        site.sandbags += tool.value
        say(Rule.TOOL, f"The district at {site} has {plural(site.sandbags, 'sandbag')}.")
    else:
        drain(Rule.TOOL, site, tool.value)
    if tool.kind == "boat":
        me.post = site


def reach(here: District, tool: PlayingCard) -> list[District]:
    return list(here.state.board) if tool.kind == "boat" else here.within(1)


def drain(rule: Rule, district: District, water: int) -> None:
    district.water = max(0, district.water - water)
    say(rule, f"The water at {district} is now {district.water}.")


def hit_by(state: State, storm: PlayingCard) -> list[District]:
    return [x for x in state.board if storm.row in (0, x.row) and storm.column in (0, x.column)]


def path_of(storm: PlayingCard) -> str:
    lines = [f"row {storm.row}"] * bool(storm.row) + [f"column {storm.column}"] * bool(storm.column)
    return ", ".join(lines) or "every district"


def flood(rules: Rules, district: District, water: int) -> None:
    held = min(water, district.sandbags)
    district.sandbags -= held
    if held:
        say(Rule.TOOL, f"Sandbags hold back {held} water at {district}.")
        measure("water_held_back", held)
    district.water += 0 if district.drowned else water - held
    if district.water >= rules.depth:
        district.water, district.drowned = 0, True
        measure("drowned_districts")
        say(Rule.DROWN, f"The district at {district} drowns, and spills into its neighbours.")
        for beside in district.neighbours:
            flood(rules, beside, rules.spill)


def districts_left(state: State, rules: Rules, me: Warden) -> int:
    return sum(not district.drowned for district in state.board)
