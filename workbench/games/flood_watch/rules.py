"""Keep the town above water together, until the last storm has blown over."""

from workbench.kit import *

from .parameters import SIDE, Rules


class Rule(RuleNames):
    BAIL, TOOL, STORM, DROWN, END = "Bailing", "Tools", "Storms", "Drowning", "The end"


class District(Square):
    water: int
    sandbags: int
    drowned: bool


class Warden(Player):
    tools: FaceUp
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
        state.depot.deal(me.tools, rules.hand_size)
    for me in state.each_turn():
        state.actions = rules.actions
        while state.actions and me.post:
            await act(state, rules, me, me.post)
            state.actions -= 1
        state.depot.deal(me.tools, min(1, rules.hand_size - len(me.tools)))
        if storm := state.storms.draw(state.past_storms, quietly=True):
            break_over(state, rules, storm)
        if len(state.board) - districts_left(state, rules, me) >= rules.most_drowned:
            say(Rule.END, "Too much of the town has drowned.")
            state.all_lose()
        elif not state.storms:
            say(Rule.END, "The last storm has passed, and the town stands.")
            state.all_win()


async def act(state: State, rules: Rules, me: Warden, here: District) -> None:
    walks = [("Walk to", district) for district in here.neighbours]
    prompt = f"You have {plural(state.actions, 'action')} left."
    match await me.choose(["Bail", *walks, *me.tools, "Wait"], prompt, unless=is_dry):
        case "Bail":
            drain(Rule.BAIL, here, rules.bail)
        case ("Walk to", District() as district):
            me.post = district
        case PlayingCard() as tool:
            tool.play(state.used)
            await use(state, me, here, tool)


def is_dry(me: Warden, choice: object) -> Refusal:
    if choice == "Bail" and me.post and (me.post.drowned or me.post.water == 0):
        return refuse(Rule.BAIL, "There is no water here that you could bail.")
    return ALLOWED


async def use(state: State, me: Warden, here: District, tool: PlayingCard) -> None:
    if tool.kind == "forecast":
        coming = state.storms[::-1][: tool.value]
        for storm in coming:
            storm.reveal()
        if put_off := await me.may_choose(
            coming, "Put one off to the end?", same_move=True, name="delay"
        ):
            put_off.move_to(state.storms, bottom=True)
        return
    reach = list(state.board) if tool.kind == "boat" else here.within(1)
    district = await me.choose(reach, f"{tool}: where?", name="site", about=tool, same_move=True)
    if tool.kind == "sandbags":
        district.sandbags += tool.value
        say(Rule.TOOL, f"{district} has {plural(district.sandbags, 'sandbag')}.")
    else:
        drain(Rule.TOOL, district, tool.value)
    if tool.kind == "boat":
        me.post = district


def drain(rule: Rule, district: District, water: int) -> None:
    if not district.drowned:
        district.water = max(0, district.water - water)
        say(rule, f"The water at {district} falls to {district.water}.")


def is_hit(district: District, storm: PlayingCard) -> bool:
    return storm.row in (0, district.row) and storm.column in (0, district.column)


def break_over(state: State, rules: Rules, storm: PlayingCard) -> None:
    hit = [district for district in state.board if is_hit(district, storm)]
    say(Rule.STORM, f"{storm} pours {storm.value} on {listed(hit)}.")
    for district in hit:
        flood(rules, district, storm.value)


def flood(rules: Rules, district: District, water: int) -> None:
    held = min(water, district.sandbags)
    district.sandbags -= held
    if not district.drowned:
        district.water += water - held
        if district.water >= rules.depth:
            district.water, district.drowned = 0, True
            say(Rule.DROWN, f"{district} drowns, and spills into its neighbours.")
            for beside in district.neighbours:
                flood(rules, beside, 1)


def districts_left(state: State, rules: Rules, me: Warden) -> int:
    return sum(not district.drowned for district in state.board)
