"""The rules for running an evening, in words. They apply to every rule set, and all are rulings."""

RULES: dict[str, str] = {
    "END-1": (
        "A game's `ends` names one of three limits. `hands` and `minutes` can be combined with any "
        "`game_ends`, and whichever is reached first ends the game.\n"
        "- With `hands`, the game ends when that many hands have been finished. Voided hands do "
        "not count.\n"
        "- With `minutes`, it ends with the first hand to be finished after that much play. Time "
        "runs from the first deal, and stops while the game is paused.\n"
        "- With `players`, it is a knock-out (HOU-26), and ends when no more than that many are "
        "still in."
    ),
    "END-2": (
        "If several players are still in when a knock-out ends, they rank by their stacks. They "
        "then share the sabacc pot equally, with odd chips as in POT-3. In version 1 of the rules, "
        "first place takes it all."
    ),
    "END-3": (
        "A level may have `from_minute` in place of `from_hand`, and then applies from the first "
        "deal after that much play. All the levels of a game use the same one of the two. If a "
        "level comes due between hands and puts a player out, that is settled first, and the deal "
        "is then offered again."
    ),
    "REA-1": (
        "In a game whose `cards` are `real`, the server deals nothing, and there are no turns, "
        "clocks or bots. The host or any seat reports what happened, and the record says who did. "
        "All that a report says is public. Such a game's time runs from its first report."
    ),
    "REA-2": (
        "A reported hand lists the seats dealt in. The dealer follows TBL-2 unless the report "
        "names one. The rules take each sabacc ante and fold fee. A seat's `stake` is its hand "
        "ante, blinds and bets, and by default its hand ante. `spent` is what it paid for cards, "
        "or in Kessel what shift tokens taxed it. The hand is then settled exactly as "
        "`/v1/settlements` settles it."
    ),
    "REA-3": (
        "A report that cannot have happened is refused, with its cause: a stake beyond a stack or "
        "below the hand ante, a card more often than the deck has it, seats still in whose stakes "
        "differ though none is all in, or a tie that still needs breaking."
    ),
    "REA-4": (
        "A table that does not note its hands reports its counted `stacks` and `sabacc_pot`. They "
        "must add up to the chips in play, or in Kessel to no more than those. Each count is one "
        "hand of the game, with no winner. Those whom it leaves without chips go out together."
    ),
    "REA-5": (
        "Until the game has ended, the host can withdraw the latest report that stands. Both stay "
        "in the log. The hand keeps its number, but counts toward no level, end or result.\n"
        "- Its players must still be seated and have what they won. The host must not have changed "
        "the options since a later hand's level came due.\n"
        "- So that a last report can be put right, such a game never ends by itself. Once its end "
        "is due it takes no more reports, and the host ends it.\n"
        "- Outside a tournament, a player who leaves once the end is due keeps their place."
    ),
    "REA-6": (
        "An audit checks the chain, the signatures, the settlement and the chips. It says that "
        "people dealt the cards, and never calls the shuffle passed."
    ),
    "TRN-1": (
        "A tournament is a series of rounds. Each round seats those still in afresh, at the fewest "
        "tables that `table_size` allows, and the tables differ in size by at most one. Nobody "
        "moves during a round. No table has a single player, so with a `table_size` of 2 an odd "
        "field has one table of three."
    ),
    "TRN-2": (
        "The seats of a round are drawn from a seed that was committed earlier, and is opened with "
        "the draw. Each entrant who is still in may add entropy to the next draw, once. The host "
        "may name the tables instead, and the record then says so."
    ),
    "TRN-3": (
        "Each table is an ordinary game: a knock-out with its round's `ends`, whose seats, chips "
        "and options are fixed from the moment that it opens. It deals by itself, the server plays "
        "for anyone who is absent, and bots play on. An `all_in` of `always` is played as "
        "`antes_too`, so that nobody goes out with chips. A table that ends by `players` also ends "
        "once 1,000 hands in a row have put nobody out."
    ),
    "TRN-4": (
        "A round closes when the last of its tables has ended. Its `advance` says who goes on: "
        "`all` who are still in, which is the default, or the largest stacks `per_table` or "
        "`overall`. Everyone who is level at the cut goes on."
    ),
    "TRN-5": (
        "In a round whose `chips` are `carry`, the default, each player keeps the stack that it "
        "stood up with. With `reset` each starts with `stack`. The chips of those who do not go on "
        "leave play, and are counted. Kessel always resets, and its tables play down to one. "
        "Rules that move no chips are refused."
    ),
    "TRN-6": (
        "A round with `repeat` is played for as long as those still in need more than one table, "
        "and otherwise not at all. By default a round of ten hands repeats, and then one table "
        "plays down to one player. In Kessel both rounds end at one player. A repeated round that "
        "could never put anyone out is refused, and round 100 is always the last."
    ),
    "TRN-7": (
        "`levels` run on through the rounds: each round adds the hands, and the time, of its "
        "longest table. Voided hands count, as they do for any level. A table changes level on "
        "its own whole minutes, so a level by the clock can come up to a minute late. "
        "If no `levels` are given, the antes, blinds and bet limits double every "
        "ten hands. Rules under which a hand can cost nothing then gain a hand ante from hand 11, "
        "which equals the smallest bet."
    ),
    "TRN-8": (
        "A tournament ends after its last round, when one entrant is left, or when the host ends "
        "it. An entrant who played a later round is placed above one who did not. Equals share the "
        "better place and its `points`. Those whose last round was the same are placed in this "
        "order:\n"
        "- First come those who are still in at the end, by stack.\n"
        "- Next come those who missed the round's cut, or withdrew after their table had ended, by "
        "stack.\n"
        "- Then come those who went out, by the hand in which they did, and then as in HOU-26. "
        "Going out between two hands ranks above going out in the first of them. Voided hands and "
        "withdrawn reports are not counted.\n"
        "- An entrant who was never seated comes last of all, and has no points."
    ),
    "TRN-9": (
        "Entries close when the first round starts or, with `late_entry_until`, when that round "
        "does. A late entrant starts in the next round, with `stack`. Until entries close, an "
        "account that is out may enter again. Each of its entries has a place, and only the best "
        "gets points. A player who goes out is out of the tournament once its table has ended, or "
        "once it withdraws."
    ),
    "TRN-10": (
        "An entrant who withdraws, or whom the host withdraws, leaves its table by TBL-10 and is "
        "out. So is one who leaves the table itself. Its chips leave play."
    ),
    "TRN-11": (
        "The host starts the first round. Each later one starts `break_seconds` after the one "
        "before closed, 30 by default, or sooner at the host's word. If the value is null, it "
        "waits for the host. A pause lets each hand finish, and then holds the deals and the time. "
        "With real cards the host closes and starts every round."
    ),
    "TRN-12": (
        "A ruling at a table moves chips for as long as that table plays, but brings back no "
        "player who is out. A later one is recorded there, and changes no stack and no place."
    ),
}
