# Written by `python -m sabacc_api.openapi`. Change the code, not this file.
openapi: 3.1.0
info:
  description: |-
    The referee for Sabacc: it deals, keeps the rules, and records every hand in a log that anyone can audit. It is an unofficial fan project, for play chips.

    Create a game with an app key, from `sabacc keys create NAME`, and play each seat with the token that comes back. Send either as `Authorization: Bearer TOKEN`.

    A body is JSON, needs no content type, and may be sent with `Content-Encoding: gzip`. Types are strict, so `"20"`, `20.5` and `true` are not chips. Unknown fields, repeated fields and control characters are refused. Action types, rule set ids, piles and shift tokens may be in any letter case, with spaces or dashes.

    A card may be written as its code (`coins:7`, `circle:-3`), by name (`the 7 of Coins`, `Sand 5`, `▲ -7`) or as a value (`"7"`, `Ace`, Spike's `red 4` for -4). In a play, a value means the one card of yours that has it. Elsewhere it takes the deck's first such card that is left. `circle-3` is refused, since it could be 3 or -3. A name may have its value beside it (`the Star (-17)`), which must be right, and a suit its tarot name (`7 of Cups`) or a short one (`round +3`). Replies hold only codes.

    An error is an RFC 9457 problem with a stable `code`, and changes nothing. Checks run in this order: token, idempotency key, body, permission, `stale`, `not_your_turn`, `illegal_action`.

    Replies may gain fields and kinds of event, so ignore those that you do not know. One that can also be text or a stream has that under `x-other-content`, where generators leave it alone. The examples show only the start of a long list.
  title: Sabacc API
  version: 1.2.0
servers:
- url: .
  description: The server that this description came from.
security:
- {}
tags:
- name: games
  description: Create a table, look at it, and play.
- {name: seats, description: 'Join codes, tokens and staff.'}
- name: tournaments
  description: Run a field of players through rounds of tables, to its places.
- {name: history, description: A game's events and hands.}
- name: audits
  description: Check a hand, export it, and dispute it.
- name: results
  description: Who has won what, and all of an app key's accounts and disputes.
- name: feed
  description: What happens in all of an app key's games, fetched or sent to a webhook.
- name: rules
  description: The rules without a game. None of these needs a token.
- {name: server, description: 'Health, metrics and pages.'}
paths:
  /v1/games:
    post:
      tags: [games]
      operationId: create_game
      summary: Create a game
      description: It needs an app key. Give each player their seat's token, or a join code.
      security:
      - {token: []}
      parameters:
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateGameRequest'}
            examples:
              Two players: {value: {seats: [{name: North}, {name: South}]}}
              With an open seat:
                value:
                  reveal: after_hand
                  metadata: {channel: '42'}
                  seats:
                  - {name: North, stack: 500}
                  - {open: true}
              Against the computer:
                value:
                  ruleset: corellian-spike
                  options: {betting: true, hand_ante: 2}
                  turn_seconds: 30
                  seats:
                  - {name: North}
                  - {bot: hard}
              A published sheet: {value: {preset: yarith-bespin, seats: [{}, {bot: hard}]}}
              Scripted:
                value:
                  seats:
                  - {name: North}
                  - {name: South}
                  script:
                  - cards: [idiot, 'coins:15', 'coins:2', 'flasks:8']
                    dice: [1, 1, 1]
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Created'}
              example:
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 2
                  head: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  hand: 0
                  round: null
                  phase: between_hands
                  dealer: null
                  turn: 0
                  deadline: null
                  hand_pot: 0
                  sabacc_pot: 0
                  pots: []
                  piles: {}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1000
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1000
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  you: null
                  total: null
                  hand_name: null
                  betting: null
                  legal_actions:
                  - {type: deal, seen_seq: 2}
                  last_hand: null
                  winners: []
                  places: []
                events:
                - seq: 1
                  hand: 0
                  type: game_created
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  data:
                    table:
                      settings:
                        host: e2a41c77-58b3-4f19-b0d2-6c93f5a8d104
                        ruleset: standard
                        options:
                          big_blind: 10
                          small_blind: 5
                          sabacc_ante: 5
                          hand_ante: 0
                          min_bet: 10
                          heads_up_dealer_small: false
                          field_size: null
                          field_face_up: false
                          shift_trigger: even
                          shift_cards: one
                          zero_bombs: true
                          sign_tie: negative
                          idiots_array: true
                          bomb_fine: 10
                          call_fine: 10
                          tie_break: sudden_demise
                          all_tied_bomb: split
                          max_hand_size: 8
                          star_value: -17
                          fairy_empress: false
                        reveal: after_game
                      status: active
                      seats:
                      - kind: given
                        stack: 1000
                        name: North
                        player: p1
                        since: 1
                      - kind: given
                        stack: 1000
                        name: South
                        player: p2
                        since: 1
                      hand: 0
                      dealer: null
                      sabacc_pot: 0
                      players: 2
                    rules_version: 2
                  secrets:
                  - for: null
                    hand: 1
                    commit: 9bdd9606ef7caad640615dff9770c7c01c7c57ed7abfb7bf4190bde4259e5588
                  command: {type: create_game}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: '0000000000000000000000000000000000000000000000000000000000000000'
                  hash: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                - seq: 2
                  hand: 0
                  type: turn_started
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  data: {seat: 0, phase: between_hands}
                  secrets: []
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                  hash: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  signature:
                    key: 139e3940e64b5491
                    value: 21cba795e4e50b20245ea1d3337b063491f9848108b28c004dbc86f76bad8b15ca45e4502476258ff95b7ca557971b1666e02a87f89ae8309902d2ac024ec305
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 2
                  hash: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  signature:
                    key: 139e3940e64b5491
                    value: 21cba795e4e50b20245ea1d3337b063491f9848108b28c004dbc86f76bad8b15ca45e4502476258ff95b7ca557971b1666e02a87f89ae8309902d2ac024ec305
                seat_tokens: [sabacc.p1.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.6d58385acc28a0e6f77d2a39ea4fa5a2,
                  sabacc.p2.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.7624cbbdc45ff1c7c47e78faacbbff94]
                spectator_token: sabacc.spectator.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.a909059a020cb85b6d5b84d5bb1562ed
                join_codes: [null, null]
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [games]
      operationId: list_games
      summary: List the games of an app key
      security:
      - {token: []}
      parameters:
      - name: ruleset
        in: query
        schema: {$ref: '#/components/schemas/RuleSetId'}
        description: A rule set's id.
      - name: created_after
        in: query
        schema: {type: string, format: date-time}
        description: From this time on. A date alone will do; with no zone it is UTC.
      - name: created_before
        in: query
        schema: {type: string, format: date-time}
        description: Up to, but not including, this time.
      - name: metadata
        in: query
        style: deepObject
        explode: true
        example: {}
        schema:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
        description: Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`.
      - name: status
        in: query
        schema: {type: string, enum: [active, ended, paused]}
        description: Only those with this status.
      - name: account
        in: query
        schema: {type: string, pattern: '^[A-Za-z0-9_.:@+-]{1,128}$'}
        description: Only those in which this account has or had a seat.
      - name: turn_of
        in: query
        schema: {type: string, pattern: '^[A-Za-z0-9_.:@+-]{1,128}$'}
        description: Only those in which it is this account's turn.
      - name: updated_after
        in: query
        schema: {type: string, format: date-time}
        description: Only those whose last event is from this time on.
      - name: name
        in: query
        schema: {type: string, minLength: 1, maxLength: 64}
        description: Only those with a present or former player of this name, in any case.
      - name: name_prefix
        in: query
        schema: {type: string, minLength: 1, maxLength: 64}
        description: As `name`, for every name that starts with this.
      - name: after
        in: query
        schema: {type: string, maxLength: 2000}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 50}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GamesPage'}
              example:
                games:
                - id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  status: active
                  created_at: '2026-05-04T20:15:00.000Z'
                  metadata: {}
                  hand: 0
                  seq: 3
                  updated_at: '2026-05-04T20:15:00.000Z'
                  turn: 0
                  deadline: null
                  open_disputes: 0
                  seats:
                  - {player: p1, name: North, account: null, stack: 1000}
                  - player: p2
                    name: South
                    account: discord:81
                    stack: 1000
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}:
    get:
      tags: [games]
      operationId: get_game
      summary: View a game, now or at any earlier step
      description: |-
        The view is all that a client needs. When `turn` is `you`, post one of `legal_actions`.

        With `Accept: text/plain` it is the table in a few lines for a chat. A seat's names its cards.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: at
        in: query
        schema: {type: integer, minimum: 1, maximum: 9007199254740991}
        description: Replay the game up to and including this event.
      - name: as
        in: query
        schema:
          anyOf:
          - {type: integer, minimum: 0, maximum: 7}
          - {type: string, enum: [all]}
        description: Show what this seat saw, or `all` the cards. The hand must be revealed to the caller.
      - name: include
        in: query
        schema: {type: string, enum: [text]}
        description: With `text`, a sentence for each event in `history`, and a `label` on each legal
          action.
      responses:
        '200':
          description: 'Done. With `Accept: text/plain`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              example:
                id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                ruleset: standard
                options:
                  big_blind: 10
                  small_blind: 5
                  sabacc_ante: 5
                  hand_ante: 0
                  min_bet: 10
                  heads_up_dealer_small: false
                  field_size: null
                  field_face_up: false
                  shift_trigger: even
                  shift_cards: one
                  zero_bombs: true
                  sign_tie: negative
                  idiots_array: true
                  bomb_fine: 10
                  call_fine: 10
                  tie_break: sudden_demise
                  all_tied_bomb: split
                  max_hand_size: 8
                  star_value: -17
                  fairy_empress: false
                  max_rounds: 3
                  opening: [deal, betting]
                  round: [drawing, betting, shift]
                  call_from_round: 2
                  after_call: []
                  plays: null
                  shift_source: deck
                  max_bet: null
                  max_raises: null
                  bet_step: 1
                  all_in: always
                  fold_fee: null
                  sabacc_ante_when: every_hand
                  blind_rotation: dealer
                  game_ends: host
                  ranking: null
                  tie_order: []
                pending_options: {}
                next_level: null
                wait_for_invited: false
                reveal: after_game
                turn_seconds: null
                auto_deal: false
                metadata: {}
                status: active
                ending: false
                scripted: false
                seq: 12
                head: dd63ba16f9609975b696c90b2f517438547de80fa1b2b2ab07a79530c148e203
                hand: 1
                round: 0
                phase: betting
                dealer: 0
                turn: 1
                deadline: null
                hand_pot: 15
                sabacc_pot: 10
                pots:
                - {chips: 15, seats: [1, 0]}
                piles: {draw: {count: 72, cards: null}}
                dice: []
                details: {caller: null}
                seats:
                - seat: 0
                  name: North
                  display_name: North
                  player: p1
                  kind: given
                  reclaimed: false
                  public_key: null
                  bot: null
                  state: in_hand
                  sitting_out: false
                  leaving: false
                  stack: 985
                  bet: 10
                  stake: 10
                  cards: [demise, 'coins:3']
                  field: []
                  total: -10
                  hand_name: total
                  details: {}
                - seat: 1
                  name: South
                  display_name: South
                  player: p2
                  kind: given
                  reclaimed: false
                  public_key: null
                  bot: null
                  state: in_hand
                  sitting_out: false
                  leaving: false
                  stack: 990
                  bet: 5
                  stake: 5
                  cards: [null, null]
                  field: []
                  total: null
                  hand_name: null
                  details: {}
                you: 0
                total: -10
                hand_name: total
                betting: null
                legal_actions: []
                last_hand: null
                winners: []
                places: []
          x-other-content:
            text/plain:
              schema: {type: string}
              example: |
                Standard Sabacc, hand 1, opening betting
                Hand pot: 30. Sabacc pot: 10.
                Seat 0, North (dealer): 985 chips, bet 10. Holds 2 cards.
                Seat 1, South (you): 975 chips, bet 20. Holds the 4 of Flasks and the 8 of Flasks. That is a total of 12.
                To play: North.
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    delete:
      tags: [games]
      operationId: delete_game
      summary: Delete a game for good
      description: It needs the app key. The game must have ended, have no open dispute, and be no table
        of a tournament. Its events, its results and its items in the feed all go, so export it first
        if you want a copy. From then on its tokens get `deleted`, with this same `receipt`.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeletedGame'}
              example:
                id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 21
                  hash: 30c1070aeb21728bfcf86c4f80cb40bfcfaee71b91cd7f1076c561c9706f0a13
                  signature:
                    key: 139e3940e64b5491
                    value: 420901f4dee78cf7132955e63443287765cdbe218b170545a61d10a319d9e7b5a3b66cb30f6ff566b5b73972e7e984d4a7465c5b416fb107a822ea7a32a53b0d
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/actions:
    post:
      tags: [games]
      operationId: act
      summary: Play, or run the table
      description: |-
        Steps that need no decision, such as a shift or the showdown, happen within the action that leads to them. A refused action changes nothing.

        After `set_key`, every action of that seat needs `seen_seq` and a `proof`.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: include
        in: query
        schema: {type: string, enum: [text]}
        description: With `text`, a sentence for each event in `history`, and a `label` on each legal
          action.
      - name: dry_run
        in: query
        schema: {type: boolean, default: false}
        description: Answer a report, or its withdrawal, without storing it. The reply has the view that
          would follow and its `history`, but no `events`, and the receipt of the log as it stands.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Action'}
            examples:
              Deal: {value: {type: deal}}
              Raise: {value: {type: raise, to: 20, seen_seq: 13}}
              Trade a card: {value: {type: trade, card: 'coins:7'}}
              Stir the next deal: {value: {type: entropy, value: a word of my own}}
              End the game: {value: {type: end_game}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Acted'}
              example:
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 14
                  head: 9b64067577cd41f9d3a298709c15a78584efa58a3fed90660538cd0aa16c3fdc
                  hand: 1
                  round: 0
                  phase: betting
                  dealer: 0
                  turn: 0
                  deadline: null
                  hand_pot: 30
                  sabacc_pot: 10
                  pots:
                  - {chips: 30, seats: [1, 0]}
                  piles: {draw: {count: 72, cards: null}}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: in_hand
                    sitting_out: false
                    leaving: false
                    stack: 985
                    bet: 10
                    stake: 10
                    cards: [null, null]
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: in_hand
                    sitting_out: false
                    leaving: false
                    stack: 975
                    bet: 20
                    stake: 20
                    cards: ['flasks:4', 'flasks:8']
                    field: []
                    total: 12
                    hand_name: total
                    details: {}
                  you: 1
                  total: 12
                  hand_name: total
                  betting: null
                  legal_actions: []
                  last_hand: null
                  winners: []
                  places: []
                events:
                - seq: 13
                  hand: 1
                  type: bet_raised
                  at: '2026-05-04T20:15:06.000Z'
                  by: 1
                  data: {seat: 1, chips: 15, to: 20}
                  secrets: []
                  command: {type: raise, to: 20}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: dd63ba16f9609975b696c90b2f517438547de80fa1b2b2ab07a79530c148e203
                  hash: f67a12f5bf29b6ad3623ebdfaf67d03c09e1be9b175986781fe4566f877b9f98
                - seq: 14
                  hand: 1
                  type: turn_started
                  at: '2026-05-04T20:15:06.000Z'
                  by: 1
                  data: {seat: 0, phase: betting}
                  secrets: []
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: f67a12f5bf29b6ad3623ebdfaf67d03c09e1be9b175986781fe4566f877b9f98
                  hash: 9b64067577cd41f9d3a298709c15a78584efa58a3fed90660538cd0aa16c3fdc
                  signature:
                    key: 139e3940e64b5491
                    value: 5bc6b853c5539c638aef610acc6fffd172dbd82ed3ba11bb2338ef202dc06eb6e8f54ce296d2dcbe85a31b6a3df7a337aea3cfaae30aeb83204bd5fcfac8ee01
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 14
                  hash: 9b64067577cd41f9d3a298709c15a78584efa58a3fed90660538cd0aa16c3fdc
                  signature:
                    key: 139e3940e64b5491
                    value: 5bc6b853c5539c638aef610acc6fffd172dbd82ed3ba11bb2338ef202dc06eb6e8f54ce296d2dcbe85a31b6a3df7a337aea3cfaae30aeb83204bd5fcfac8ee01
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrUnsigned'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/NotYourTurnOrStaleOrConflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrIllegalActionOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/odds:
    get:
      tags: [games]
      operationId: get_odds
      summary: Get the odds for your own cards
      description: It uses only what the seat can see. With `at` and `as`, they are the odds that a seat
        had then.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: at
        in: query
        schema: {type: integer, minimum: 1, maximum: 9007199254740991}
        description: The odds as they were just after this event.
      - name: as
        in: query
        schema: {type: integer, minimum: 0, maximum: 7}
        description: The seat, if not the caller's own. The hand must then be revealed to the caller.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Odds'}
              example:
                unseen: 74
                shift: {probability: 0.5, fraction: 1/2}
                choices:
                - play: {type: stand}
                  results:
                  - probability: 1.0
                    fraction: 1/1
                    name: total
                    totals:
                    - {probability: 1.0, fraction: 1/1, total: -10}
                  if_shifted:
                  - probability: 0.9121621621621622
                    fraction: 135/148
                    name: total
                    totals:
                    - {probability: 0.013513513513513514, fraction: 1/74, total: -21}
                    - {probability: 0.013513513513513514, fraction: 1/74, total: -15}
                  - probability: 0.08783783783783784
                    fraction: 13/148
                    name: bomb_out
                    totals: []
                  after_shift:
                  - probability: 0.956081081081081
                    fraction: 283/296
                    name: total
                    totals:
                    - {probability: 0.006756756756756757, fraction: 1/148, total: -21}
                    - {probability: 0.006756756756756757, fraction: 1/148, total: -15}
                  - probability: 0.04391891891891892
                    fraction: 13/296
                    name: bomb_out
                    totals: []
                - play: {type: draw}
                  results:
                  - probability: 0.8513513513513513
                    fraction: 63/74
                    name: total
                    totals:
                    - {probability: 0.02702702702702703, fraction: 1/37, total: -21}
                    - {probability: 0.02702702702702703, fraction: 1/37, total: -18}
                    - {probability: 0.02702702702702703, fraction: 1/37, total: -12}
                    - {probability: 0.02702702702702703, fraction: 1/37, total: -10}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -9}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -8}
                    - {probability: 0.04054054054054054, fraction: 3/74, total: -7}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -6}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -5}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -4}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -3}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -2}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: -1}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: 1}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: 2}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: 3}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: 4}
                    - {probability: 0.05405405405405406, fraction: 2/37, total: 5}
                  - probability: 0.13513513513513514
                    fraction: 5/37
                    name: bomb_out
                    totals: []
                  if_shifted:
                  - probability: 0.8343206219918549
                    fraction: 4507/5402
                    name: total
                    totals:
                    - probability: 0.005430087621868444
                      fraction: 44/8103
                      total: -22
                    - probability: 0.013945452301616685
                      fraction: 113/8103
                      total: -21
                  - probability: 0.14426755522645934
                    fraction: 1169/8103
                    name: bomb_out
                    totals: []
                  - probability: 0.02042453412316426
                    fraction: 331/16206
                    name: pure_sabacc
                    totals:
                    - probability: 0.009811181044057756
                      fraction: 53/5402
                      total: -23
                    - probability: 0.010613353079106503
                      fraction: 86/8103
                      total: 23
                  - probability: 0.0009872886585215353
                    fraction: 8/8103
                    name: idiots_array
                    totals:
                    - {probability: 0.0009872886585215353, fraction: 8/8103, total: 5}
                  after_shift:
                  - probability: 0.8428359866716031
                    fraction: 4553/5402
                    name: total
                    totals:
                    - probability: 0.002715043810934222
                      fraction: 22/8103
                      total: -22
                    - probability: 0.020486239664321858
                      fraction: 166/8103
                      total: -21
                  - probability: 0.13970134518079724
                    fraction: 1132/8103
                    name: bomb_out
                    totals: []
                  - probability: 0.016969023818338886
                    fraction: 275/16206
                    name: pure_sabacc
                    totals:
                    - probability: 0.011662347278785635
                      fraction: 63/5402
                      total: -23
                    - probability: 0.005306676539553252
                      fraction: 43/8103
                      total: 23
                  - probability: 0.0004936443292607676
                    fraction: 4/8103
                    name: idiots_array
                    totals:
                    - {probability: 0.0004936443292607676, fraction: 4/8103, total: 5}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/rules:
    get:
      tags: [games]
      operationId: get_game_rules
      summary: Get a game's rule sheet
      description: 'It is for the hand in play, or else for the next one, and lists the changes still
        to come. With `Accept: text/plain` it is a page to print.'
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      responses:
        '200':
          description: 'Done. With `Accept: text/plain`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RuleSheet'}
              example:
                ruleset: kessel
                preset: null
                title: Kessel Sabacc, with house rules
                options: {starting_chips: 6, tokens_per_player: 0, token_choice: pick}
                sections:
                - id: aim
                  heading: The aim
                  paragraphs: ['Hold two cards of the same value, or as close as you can. The losers of
                      each round lose chips, and the last player with any wins.']
                  items: []
                  ordered: false
                - id: cards
                  heading: The cards
                  paragraphs: ['There are two decks of 22, sand and blood. Each has three of every value
                      from 1 to 6, three imposters and a sylop. Your hand is always one card of each deck.']
                  items: []
                  ordered: false
          x-other-content:
            text/plain:
              schema: {type: string}
              example: |
                Kessel Sabacc, with house rules
                ===============================

                The aim
                -------
                Hold two cards of the same value, or as close as you can. The losers of each
                round lose chips, and the last player with any wins.

                The cards
                ---------
                There are two decks of 22, sand and blood. Each has three of every value from 1
                to 6, three imposters and a sylop. Your hand is always one card of each deck.

                Before the game
                ---------------
                Two to four play. Each starts with a stock of 6 chips.

                How a round goes
                ----------------
                Play starts at the dealer's left and goes to the left. So does the deal.
                 1. Deal: Each player gets one card of each deck, face down. One more of each is
                    turned up to start that deck's discard pile.
                 2. Three turns: Everyone plays in each. A turn in which all stand is the last.
                 3. Showdown: Everyone shows. For each imposter, its owner rolls two dice and
                    picks one as its value. A single sylop then takes the value of the card
                    beside it.

                Your turn
                ---------
                Make one of these plays.
                  * Stand: Keep your cards as they are. It is free.
                  * Draw: Invest 1 chip from your stock. Take the top card of either deck or
                    either discard pile, and then discard one of your two cards of that deck,
                    face up.

                The hands, best first
                ---------------------
                 1. Pure Sabacc: Both sylops.
                    For example: the Sand Sylop and the Blood Sylop.
                 2. Sabacc: Two cards of one value. The lower pair wins.
                    For example: a Sand 2 and a Blood 2.
                 3. Any other hand: The smaller difference between the two cards wins, and then
                    the smaller sum.
                    For example: a Sand 3 and a Blood 5.

                Ties
                ----
                Tied players all win.

                Who wins
                --------
                The best hand takes back its own invested chips. Everyone else loses theirs, and
                is also taxed: 1 chip with a Sabacc, and otherwise the difference between their
                two cards. Taxes come from your stock, and lost chips leave the game.

                The end of the game
                -------------------
                A player whose stock is empty after a round is out. The last one in wins, and if
                nobody is left, the winners of the last round do.
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}:
    delete:
      tags: [games]
      operationId: delete_tournament
      summary: Delete a tournament for good, with all its tables
      description: It needs the app key. The tournament must have ended, and no table may have an open
        dispute. Its places and points leave the leaderboard. From then on its tokens get `deleted`.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeletedGame'}
              example:
                id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                receipt:
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  seq: 2
                  hash: 413964c8f30f8658f5d2ba052087fa985f3c8a95494135b49c1afe54e551e7a9
                  signature:
                    key: 139e3940e64b5491
                    value: 923f6fd3d640719fc2e166cec0eaba1e6cc0fbe0bc2f2d0a9385c1bda8d6939e0395a28482747d616d760559cbc131f4b93f4c7b9dc10248540e908b8fb50205
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [tournaments]
      operationId: get_tournament
      summary: View a tournament, or wait for it to change
      description: |-
        An entrant's token adds `you`, with the `game` to play and its `seat_token`. Stacks follow each hand, but a hand is no event of the tournament, so it does not end a wait.

        With `Accept: text/csv` the reply is the standings.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      - name: after
        in: query
        schema: {type: integer, minimum: 0, maximum: 9007199254740991}
        description: 'With `wait`: the `seq` of the view that you have. By default, now.'
      - name: wait
        in: query
        schema: {type: integer, minimum: 0, maximum: 60, default: 0}
        description: If there is no later event yet, wait so many seconds for one.
      - name: limit
        in: query
        schema: {type: integer, minimum: 0, maximum: 9007199254740991}
        description: List only the first so many `standings`, and an entrant's own.
      responses:
        '200':
          description: 'Done. With `Accept: text/csv`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentSeen'}
              example:
                id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                seq: 5
                head: 851236b63ba2a6c490dded9cf29359d0bcc74fc9165884e67702571b0f43b98a
                name: Spring Open
                status: playing
                paused: false
                round: 1
                stage: 1
                next_round_at: null
                entries_open: false
                ruleset: standard
                cards: dealt
                stack: 1000
                table_size: 6
                rounds:
                - {ends: {hands: 10}, repeat: true}
                - {ends: {players: 1}}
                points: []
                metadata: {}
                tables:
                - table: 1
                  game: 40dedb6f-db4e-4a33-8d4c-cc7687a42cc7
                  entrants: [1, 2]
                  status: playing
                  hands: 0
                standings:
                - entrant: 1
                  name: North
                  account: null
                  bot: null
                  stack: 1000
                  out: false
                  out_by: null
                  round: 1
                  place: null
                  points: null
                - entrant: 2
                  name: South
                  account: null
                  bot: null
                  stack: 1000
                  out: false
                  out_by: null
                  round: 1
                  place: null
                  points: null
                chips:
                  entered: 2000
                  handed_out: 0
                  in_play: 2000
                  cut: 0
                  withdrew: 0
                  knocked_out: 0
                  handed_in: 0
                  spent: 0
          x-other-content: {text/csv: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/seats:
    post:
      tags: [seats]
      operationId: add_seat
      summary: Claim a seat, or open one
      description: |-
        With a `join_code`, which needs no token and works once, the reply has the `seat_token`. With an app key it fills the lowest free seat: a `name` alone seats that player and gives their `seat_token`, a `bot` seats a bot, and anything else opens the seat to a `join_code`.

        A wrong join code is `unauthorized`. A used one, or a full table, is `conflict`. A claim's `Idempotency-Key` must be random, with at least 16 characters: with it and the code, the token can be read again.
      security:
      - {token: []}
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
              - {$ref: '#/components/schemas/JoinRequest'}
              - {$ref: '#/components/schemas/NewSeat'}
            examples:
              Claim a seat: {value: {join_code: 1-PWQN-4D7K-XB2M-T6RA, name: East}}
              Open a seat: {value: {open: true, stack: 500}}
              Seat a player: {value: {name: East, account: 'discord:81'}}
              Seat a bot: {value: {bot: easy}}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Seated'}
              example:
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 24
                  head: 31e51c0f89bdcad2c5a821fd162dbbbcd2eb56eba057b1ba9da26951e3c3a3f2
                  hand: 1
                  round: null
                  phase: between_hands
                  dealer: 0
                  turn: 1
                  deadline: null
                  hand_pot: 0
                  sabacc_pot: 10
                  pots: []
                  piles: {}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 985
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1005
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 2
                    name: East
                    display_name: East
                    player: p3
                    kind: claimed
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1000
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  you: 2
                  total: null
                  hand_name: null
                  betting: null
                  legal_actions: []
                  last_hand:
                    hand: 1
                    outcome: uncontested
                    dealt_in: [1, 0]
                    winners: [1]
                    rule: POT-1
                    shown: []
                    net: [-15, 5]
                    stacks: [985, 1005]
                    sabacc_pot: 10
                    explanation: South wins, as all the others are out (POT-1).
                  winners: []
                  places: []
                events:
                - seq: 24
                  hand: 1
                  type: player_seated
                  at: '2026-05-04T20:15:11.000Z'
                  by: guest
                  data: {seat: 2, player: p3, name: East, kind: claimed}
                  secrets: []
                  command: {type: claim_seat, invitation: 1, name: East}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: 1dab56a558c5a6cba24964f47df3b144b32940e5c4bf645cd3ac16dc165c46be
                  hash: 31e51c0f89bdcad2c5a821fd162dbbbcd2eb56eba057b1ba9da26951e3c3a3f2
                  signature:
                    key: 139e3940e64b5491
                    value: efd0c24a71eea02e9dde476964c91f9b1e72a06674307326123cf7e5f66bd53673c8056eee67dcf42d63c9c398d1cd9f16fa00cef4837ee34d8054f9cee8890e
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 24
                  hash: 31e51c0f89bdcad2c5a821fd162dbbbcd2eb56eba057b1ba9da26951e3c3a3f2
                  signature:
                    key: 139e3940e64b5491
                    value: efd0c24a71eea02e9dde476964c91f9b1e72a06674307326123cf7e5f66bd53673c8056eee67dcf42d63c9c398d1cd9f16fa00cef4837ee34d8054f9cee8890e
                seat: 2
                seat_token: sabacc.p3.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.8c21ba50a206f3bc7dbf972612827fa5
                join_code: null
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrIllegalActionOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/invitation:
    post:
      tags: [seats]
      operationId: read_invitation
      summary: Read an invitation before taking its seat
      description: It changes nothing, and is a POST only to keep the join code out of addresses and logs.
        A code that is wrong, used or withdrawn is refused as its claim would be.
      security:
      - {token: []}
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JoinCode'}
            examples: {A join code: {value: {join_code: 1-PWQN-4D7K-XB2M-T6RA}}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Invitation'}
              example:
                ruleset: standard
                title: Standard Sabacc
                name: null
                reveal: after_game
                turn_seconds: 30
                seat: 1
                stack: 1000
                players:
                - {seat: 0, display_name: North}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrIllegalAction'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/tokens:
    get:
      tags: [seats]
      operationId: get_tokens
      summary: Get a game's tokens and join codes again
      description: It needs the app key. A claimed seat's token is never shown.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameTokens'}
              example:
                seat_tokens: [sabacc.p1.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.6d58385acc28a0e6f77d2a39ea4fa5a2,
                  sabacc.p2.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.7624cbbdc45ff1c7c47e78faacbbff94]
                spectator_token: sabacc.spectator.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.a909059a020cb85b6d5b84d5bb1562ed
                join_codes: [null, null]
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    post:
      tags: [seats]
      operationId: replace_token
      summary: Replace a lost or leaked token
      description: |-
        It needs the app key. The old token stops working at once, in open streams too.

        A claimed seat gets a new join code instead. It works only while the seat is in no hand, and the server plays until then. Once it is used, or replaced in its turn, the seat is `reclaimed`.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TokenRequest'}
            examples:
              A seat's: {value: {seat: 0}}
              A player's: {value: {player: p1}}
              The spectators': {value: {spectator: true}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewToken'}
              example:
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 25
                  head: 403c6bd735bc2977f7ad3d8167c3e5c0bbd072338de4d47486d24b27e0781e1b
                  hand: 1
                  round: null
                  phase: between_hands
                  dealer: 0
                  turn: 1
                  deadline: null
                  hand_pot: 0
                  sabacc_pot: 10
                  pots: []
                  piles: {}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 985
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1005
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 2
                    name: East
                    display_name: East
                    player: p3
                    kind: claimed
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1000
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  you: null
                  total: null
                  hand_name: null
                  betting: null
                  legal_actions:
                  - {type: deal, seen_seq: 25}
                  last_hand:
                    hand: 1
                    outcome: uncontested
                    dealt_in: [1, 0]
                    winners: [1]
                    rule: POT-1
                    shown: []
                    net: [-15, 5]
                    stacks: [985, 1005]
                    sabacc_pot: 10
                    explanation: South wins, as all the others are out (POT-1).
                  winners: []
                  places: []
                events:
                - seq: 25
                  hand: 1
                  type: token_replaced
                  at: '2026-05-04T20:15:12.000Z'
                  by: host
                  data: {holder: p1, version: 1}
                  secrets: []
                  command: {type: replace_token, seat: 0}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: 31e51c0f89bdcad2c5a821fd162dbbbcd2eb56eba057b1ba9da26951e3c3a3f2
                  hash: 403c6bd735bc2977f7ad3d8167c3e5c0bbd072338de4d47486d24b27e0781e1b
                  signature:
                    key: 139e3940e64b5491
                    value: b4e5f37c07a739243013e6e5275e7f8cec825bd25f882bcc1c579114e3379cfa4cc6b98b03317cc6e31a181f71035885f74c464d4ead43e0b6a12f24f7d06e04
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 25
                  hash: 403c6bd735bc2977f7ad3d8167c3e5c0bbd072338de4d47486d24b27e0781e1b
                  signature:
                    key: 139e3940e64b5491
                    value: b4e5f37c07a739243013e6e5275e7f8cec825bd25f882bcc1c579114e3379cfa4cc6b98b03317cc6e31a181f71035885f74c464d4ead43e0b6a12f24f7d06e04
                token: sabacc.p1.1.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.1c6d011de258dd08ad94b54d33df51ac
                join_code: null
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/StaleOrConflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/whoami:
    get:
      tags: [seats]
      operationId: identify_token
      summary: Ask what a token is for
      security:
      - {token: []}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Bearer'}
              example: {role: seat, game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/staff:
    post:
      tags: [seats]
      operationId: appoint_staff
      summary: Appoint a viewer or a referee
      description: |-
        It needs the app key, and the token works in all of that key's games. A `viewer` reads lists, results, accounts and the feed, and each game as a spectator. A `referee` also reads finished hands as the host does, and may `disclose`, `pause`, `resume`, `void_hand`, rule on disputes, and report and withdraw hands of real cards. The record names the referee who did.

        Neither gets a token, a join code or a card of a hand in play. Rotating the app key ends them. A repeat with the same `Idempotency-Key` gives the same token until the member is deleted.
      security:
      - {token: []}
      parameters:
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/StaffRequest'}
            examples: {A referee: {value: {name: Ada, role: referee}}}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewStaffMember'}
              example:
                id: 7b1f0c52-9d34-4e8a-a6c1-3f58e2d0b947
                name: Ada
                role: referee
                created_at: '2026-05-04T20:15:00.000Z'
                token: sabacc.referee.…
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [seats]
      operationId: list_staff
      summary: List your staff
      description: It needs the app key.
      security:
      - {token: []}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StaffList'}
              example:
                staff:
                - id: 7b1f0c52-9d34-4e8a-a6c1-3f58e2d0b947
                  name: Ada
                  role: referee
                  created_at: '2026-05-04T20:15:00.000Z'
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/staff/{member}:
    get:
      tags: [seats]
      operationId: get_staff
      summary: Read one member of staff
      description: It needs the app key.
      security:
      - {token: []}
      parameters:
      - name: member
        in: path
        required: true
        schema: {type: string}
        description: The member's `id`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StaffMember'}
              example:
                id: 7b1f0c52-9d34-4e8a-a6c1-3f58e2d0b947
                name: Ada
                role: referee
                created_at: '2026-05-04T20:15:00.000Z'
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    delete:
      tags: [seats]
      operationId: delete_staff
      summary: End a member of staff's token
      description: It needs the app key. Their open streams end too. The reply is the member as they were.
      security:
      - {token: []}
      parameters:
      - name: member
        in: path
        required: true
        schema: {type: string}
        description: The member's `id`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StaffMember'}
              example:
                id: 7b1f0c52-9d34-4e8a-a6c1-3f58e2d0b947
                name: Ada
                role: referee
                created_at: '2026-05-04T20:15:00.000Z'
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments:
    post:
      tags: [tournaments]
      operationId: create_tournament
      summary: Create a tournament
      description: It needs an app key. Give each entrant their token, or everyone the join code. Then
        send `start_round`, and it runs to its places by itself.
      security:
      - {token: []}
      parameters:
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateTournamentRequest'}
            examples:
              Open to all:
                value: {name: Spring Open, entrants: [{name: North}], open: true}
              Heats and a final:
                value:
                  entrants:
                  - {name: North, account: 'chat:17'}
                  - {bot: hard}
                  rounds:
                  - {ends: {minutes: 20}, advance: {per_table: 2}}
                  - {ends: {players: 1}, chips: reset}
                  points: [100, 64, 36]
                  metadata: {season: spring}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentMade'}
              example:
                entrant_tokens: [sabacc.…]
                spectator_token: sabacc.…
                join_code: 1-PWQN-4D7K-XB2M-T6RA
                tournament:
                  id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  seq: 2
                  head: 413964c8f30f8658f5d2ba052087fa985f3c8a95494135b49c1afe54e551e7a9
                  name: Spring Open
                  status: registering
                  paused: false
                  round: 0
                  stage: null
                  next_round_at: null
                  entries_open: true
                  ruleset: standard
                  cards: dealt
                  stack: 1000
                  table_size: 6
                  rounds:
                  - {ends: {hands: 10}, repeat: true}
                  - {ends: {players: 1}}
                  points: []
                  metadata: {}
                  tables: []
                  standings:
                  - entrant: 1
                    name: North
                    account: null
                    bot: null
                    stack: 1000
                    out: false
                    out_by: null
                    round: 0
                    place: null
                    points: null
                  chips:
                    entered: 1000
                    handed_out: 0
                    in_play: 1000
                    cut: 0
                    withdrew: 0
                    knocked_out: 0
                    handed_in: 0
                    spent: 0
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [tournaments]
      operationId: list_tournaments
      summary: List the tournaments of an app key
      security:
      - {token: []}
      parameters:
      - name: ruleset
        in: query
        schema: {$ref: '#/components/schemas/RuleSetId'}
        description: A rule set's id.
      - name: created_after
        in: query
        schema: {type: string, format: date-time}
        description: From this time on. A date alone will do; with no zone it is UTC.
      - name: created_before
        in: query
        schema: {type: string, format: date-time}
        description: Up to, but not including, this time.
      - name: metadata
        in: query
        style: deepObject
        explode: true
        example: {}
        schema:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
        description: Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`.
      - name: status
        in: query
        schema: {type: string, enum: [registering, playing, break, ended]}
        description: Only those with this status.
      - name: after
        in: query
        schema: {type: string, maxLength: 2000}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 50}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentsPage'}
              example:
                tournaments:
                - id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  name: Spring Open
                  ruleset: standard
                  status: playing
                  round: 1
                  entrants: 2
                  created_at: '2026-05-04T20:15:00.000Z'
                  metadata: {}
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/entrants:
    post:
      tags: [tournaments]
      operationId: enter_tournament
      summary: Enter a tournament
      description: 'The host enters anyone, and an account that is out may be entered again. A guest sends
        the `join_code`, which admits everyone while entries are open. A guest''s `Idempotency-Key` must
        be random, with at least 16 characters: with it and the code, the token can be read again.'
      security:
      - {token: []}
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
              - {$ref: '#/components/schemas/GuestEntry'}
              - {$ref: '#/components/schemas/NewEntrant'}
            examples:
              A guest: {value: {join_code: 1-PWQN-4D7K-XB2M-T6RA, name: South}}
              By the host: {value: {name: South, account: 'chat:18'}}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Entered'}
              example:
                tournament:
                  id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  seq: 3
                  head: a5e5632b2d34955a86ec908b709b6d96d30b3ffb66f3cbc81ae0852d1ff3614c
                  name: Spring Open
                  status: registering
                  paused: false
                  round: 0
                  stage: null
                  next_round_at: null
                  entries_open: true
                  ruleset: standard
                  cards: dealt
                  stack: 1000
                  table_size: 6
                  rounds:
                  - {ends: {hands: 10}, repeat: true}
                  - {ends: {players: 1}}
                  points: []
                  metadata: {}
                  tables: []
                  standings:
                  - entrant: 1
                    name: North
                    account: null
                    bot: null
                    stack: 1000
                    out: false
                    out_by: null
                    round: 0
                    place: null
                    points: null
                  - entrant: 2
                    name: South
                    account: null
                    bot: null
                    stack: 1000
                    out: false
                    out_by: null
                    round: 0
                    place: null
                    points: null
                  chips:
                    entered: 2000
                    handed_out: 0
                    in_play: 2000
                    cut: 0
                    withdrew: 0
                    knocked_out: 0
                    handed_in: 0
                    spent: 0
                entrant: 2
                token: sabacc.…
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrIllegalActionOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/actions:
    post:
      tags: [tournaments]
      operationId: act_in_tournament
      summary: Run a tournament, or leave it
      description: An entrant may send `withdraw` and `entropy`, a referee `pause` and `resume`, and the
        host all but `entropy`. A round's tables are open when `start_round` is answered. They hear of
        anything else a moment after the reply.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentAction'}
            examples:
              Start: {value: {type: start_round}}
              Name the tables: {value: {type: start_round, tables: [[2, 1]]}}
              Withdraw: {value: {type: withdraw, entrant: 2}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentActed'}
              example:
                tournament:
                  id: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  seq: 5
                  head: 851236b63ba2a6c490dded9cf29359d0bcc74fc9165884e67702571b0f43b98a
                  name: Spring Open
                  status: playing
                  paused: false
                  round: 1
                  stage: 1
                  next_round_at: null
                  entries_open: false
                  ruleset: standard
                  cards: dealt
                  stack: 1000
                  table_size: 6
                  rounds:
                  - {ends: {hands: 10}, repeat: true}
                  - {ends: {players: 1}}
                  points: []
                  metadata: {}
                  tables:
                  - table: 1
                    game: 40dedb6f-db4e-4a33-8d4c-cc7687a42cc7
                    entrants: [1, 2]
                    status: playing
                    hands: 0
                  standings:
                  - entrant: 1
                    name: North
                    account: null
                    bot: null
                    stack: 1000
                    out: false
                    out_by: null
                    round: 1
                    place: null
                    points: null
                  - entrant: 2
                    name: South
                    account: null
                    bot: null
                    stack: 1000
                    out: false
                    out_by: null
                    round: 1
                    place: null
                    points: null
                  chips:
                    entered: 2000
                    handed_out: 0
                    in_play: 2000
                    cut: 0
                    withdrew: 0
                    knocked_out: 0
                    handed_in: 0
                    spent: 0
                events:
                - seq: 4
                  type: round_started
                  data:
                    round: 1
                    stage: 1
                    seed: cd072cd8be6f9f62ac4c09c28206e7e35594aa6b342f5d0a3a5e4842fab428f7
                    seated_by: draw
                  secrets:
                  - for: null
                    hand: 2
                    commit: c1584152e8261e3c4b29bf66a6dfe0c4dc7ff51f0d62aa5b8c7ca383ce6e8bb3
                  hand: 1
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  command: {type: start_round}
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  prev: a5e5632b2d34955a86ec908b709b6d96d30b3ffb66f3cbc81ae0852d1ff3614c
                  hash: 58e61841e58441e61500d0d63d2e869158d89206fc431602f17cfb4f8a7c0ffe
                - seq: 5
                  type: table_drawn
                  data:
                    table: 1
                    game: 40dedb6f-db4e-4a33-8d4c-cc7687a42cc7
                    entrants: [1, 2]
                    stacks: [1000, 1000]
                  secrets: []
                  hand: 1
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  prev: 58e61841e58441e61500d0d63d2e869158d89206fc431602f17cfb4f8a7c0ffe
                  hash: 851236b63ba2a6c490dded9cf29359d0bcc74fc9165884e67702571b0f43b98a
                  signature:
                    key: 139e3940e64b5491
                    value: ba4d053def412ff8ada6c8ea76908b7ab7370417246aefe70fd2b2becaefb9011e1294212ce00423d2006c09d01dd7333be299a0a152766cd49ffdfd539e480d
                receipt:
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  seq: 5
                  hash: 851236b63ba2a6c490dded9cf29359d0bcc74fc9165884e67702571b0f43b98a
                  signature:
                    key: 139e3940e64b5491
                    value: ba4d053def412ff8ada6c8ea76908b7ab7370417246aefe70fd2b2becaefb9011e1294212ce00423d2006c09d01dd7333be299a0a152766cd49ffdfd539e480d
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/tokens:
    get:
      tags: [tournaments]
      operationId: get_tournament_tokens
      summary: Get a tournament's tokens and join code again
      description: It needs the app key. Rotating that key replaces all of them.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentKeys'}
              example:
                entrant_tokens: [sabacc.…]
                spectator_token: sabacc.…
                join_code: 1-PWQN-4D7K-XB2M-T6RA
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/events:
    get:
      tags: [tournaments]
      operationId: list_tournament_events
      summary: Read a tournament's own log
      description: Nobody, not even the host, sees the seed of a draw before that draw.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      - name: after
        in: query
        schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}
        description: The most to put on one page.
      - name: include
        in: query
        schema: {type: string, enum: [text]}
        description: With `text`, a sentence for each event in `history`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentEventsPage'}
              example:
                events:
                - seq: 4
                  type: round_started
                  data:
                    round: 1
                    stage: 1
                    seed: cd072cd8be6f9f62ac4c09c28206e7e35594aa6b342f5d0a3a5e4842fab428f7
                    seated_by: draw
                  secrets:
                  - for: null
                    hand: 2
                    commit: c1584152e8261e3c4b29bf66a6dfe0c4dc7ff51f0d62aa5b8c7ca383ce6e8bb3
                  hand: 1
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  command: {type: start_round}
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  prev: a5e5632b2d34955a86ec908b709b6d96d30b3ffb66f3cbc81ae0852d1ff3614c
                  hash: 58e61841e58441e61500d0d63d2e869158d89206fc431602f17cfb4f8a7c0ffe
                - seq: 5
                  type: table_drawn
                  data:
                    table: 1
                    game: 40dedb6f-db4e-4a33-8d4c-cc7687a42cc7
                    entrants: [1, 2]
                    stacks: [1000, 1000]
                  secrets: []
                  hand: 1
                  at: '2026-05-04T20:15:00.000Z'
                  by: host
                  game: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                  prev: 58e61841e58441e61500d0d63d2e869158d89206fc431602f17cfb4f8a7c0ffe
                  hash: 851236b63ba2a6c490dded9cf29359d0bcc74fc9165884e67702571b0f43b98a
                  signature:
                    key: 139e3940e64b5491
                    value: ba4d053def412ff8ada6c8ea76908b7ab7370417246aefe70fd2b2becaefb9011e1294212ce00423d2006c09d01dd7333be299a0a152766cd49ffdfd539e480d
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/export:
    get:
      tags: [tournaments]
      operationId: export_tournament
      summary: Export a tournament with all its tables
      description: It is a JSON Lines file. The first line names the format, the second is the tournament's
        own record, and each of the rest is a table's `Export`. `sabacc verify FILE` checks it offline.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      responses:
        '200':
          description: Done.
          content: {application/octet-stream: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/tournaments/{id}/audit:
    get:
      tags: [tournaments]
      operationId: audit_tournament
      summary: Audit a tournament and all its tables, as far as the caller may see them
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The tournament's id.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentReport'}
              example:
                verdict: verified
                checks:
                  chain: passed
                  signatures: passed
                  shuffle: passed
                  rules: passed
                  chips: passed
                findings: []
                reasons: []
                tournament: 3d9f6b20-7c41-8e5a-b1d3-52a8c0e4f716
                last_seq: 2
                counts: {events: 2}
                account: ['1 entry of 1,000 each brought 1,000 chips.', 'All 1,000 chips are accounted
                    for: 1,000 are in play.']
                chips:
                  entered: 1000
                  handed_out: 0
                  in_play: 1000
                  cut: 0
                  withdrew: 0
                  knocked_out: 0
                  handed_in: 0
                  spent: 0
                standings:
                - entrant: 1
                  name: North
                  account: null
                  bot: null
                  stack: 1000
                  out: false
                  out_by: null
                  round: 0
                  place: null
                  points: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/events:
    get:
      tags: [history]
      operationId: list_events
      summary: Read, await or stream a game's events
      description: |-
        With `Accept: text/event-stream` the reply does not end. Each `Event` is an unnamed message whose id is its `seq`. A message named `view` holds the caller's `View`, on connecting and after each change. One named `problem` says why the stream is closing. Comment lines are heartbeats. With `include=text`, one named `history` comes before each run of events, with a list of their `Line`s.

        A reader who is behind gets only the latest `view`. A stream closes with a `problem` if its token has ended, its player has left or another host needs room. It also closes when its server stops or cannot read the database. It stays open after the game has ended, since disputes can follow. A former player's events end with their leaving, and to wait for more is `forbidden`.

        A stream or long poll that would start past the end of the log, as after a restore, gets `cursor_expired`.

        A long poll with no event is answered a tenth early, so that a proxy with the same patience does not cut it off.
      security:
      - {token: []}
      - {}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: after
        in: query
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          default: 0
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 1000}
        description: The most to put on one page.
      - name: wait
        in: query
        schema: {type: integer, minimum: 0, maximum: 60, default: 0}
        description: If there is no event yet, wait so many seconds for one.
      - name: ticket
        in: query
        schema: {type: string, maxLength: 2000}
        description: In place of the token, for an EventSource.
      - name: include
        in: query
        schema: {type: string, enum: [text]}
        description: With `text`, a sentence for each event in `history`, and a `label` on each legal
          action.
      - name: Last-Event-ID
        in: header
        schema: {type: string}
        description: 'For a stream: the `seq` of the last event received. It overrides `after`.'
      responses:
        '200':
          description: 'Done. With `Accept: text/event-stream`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventsPage'}
              example:
                events:
                - seq: 13
                  hand: 1
                  type: bet_raised
                  at: '2026-05-04T20:15:06.000Z'
                  by: 1
                  data: {seat: 1, chips: 15, to: 20}
                  secrets: []
                  command: {type: raise, to: 20}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: dd63ba16f9609975b696c90b2f517438547de80fa1b2b2ab07a79530c148e203
                  hash: f67a12f5bf29b6ad3623ebdfaf67d03c09e1be9b175986781fe4566f877b9f98
                - seq: 14
                  hand: 1
                  type: turn_started
                  at: '2026-05-04T20:15:06.000Z'
                  by: 1
                  data: {seat: 0, phase: betting}
                  secrets: []
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: f67a12f5bf29b6ad3623ebdfaf67d03c09e1be9b175986781fe4566f877b9f98
                  hash: 9b64067577cd41f9d3a298709c15a78584efa58a3fed90660538cd0aa16c3fdc
                  signature:
                    key: 139e3940e64b5491
                    value: 5bc6b853c5539c638aef610acc6fffd172dbd82ed3ba11bb2338ef202dc06eb6e8f54ce296d2dcbe85a31b6a3df7a337aea3cfaae30aeb83204bd5fcfac8ee01
                next: 14
          x-other-content: {text/event-stream: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/CursorExpiredOrDeleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/tickets:
    post:
      tags: [history]
      operationId: issue_ticket
      summary: Get a ticket for an EventSource
      description: An EventSource cannot send a header, and a token does not belong in a URL. A ticket
        opens this game's events for a minute. If the EventSource gives up, make another with a new ticket.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ticket'}
              example: {ticket: …, expires_at: '2026-05-04T20:16:00.000Z'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands:
    get:
      tags: [history]
      operationId: list_hands
      summary: List a game's hands
      description: '`sort` goes by the net of `player`, or else by a seat''s own. For anyone else it goes
        by the most that a player won, or lost, in the hand. With `sort`, `showdown` or `player`, the
        list has only finished hands that were neither voided nor withdrawn.'
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: sort
        in: query
        schema: {type: string, enum: [net, -net]}
        description: '`net` puts the biggest wins first, and `-net` the biggest losses.'
      - name: showdown
        in: query
        schema: {type: boolean}
        description: Only the hands that did, or did not, end in a showdown.
      - name: player
        in: query
        schema: {type: string, minLength: 1, maxLength: 20}
        description: Only the hands of this player, such as `p2`, sorted by their net.
      - name: after
        in: query
        schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HandsPage'}
              example:
                hands:
                - hand: 1
                  finished: true
                  revealed: false
                  disclosed: false
                  first_seq: 3
                  last_seq: 19
                  started_at: '2026-05-04T20:15:01.000Z'
                  ended_at: '2026-05-04T20:15:07.000Z'
                  dealer: 0
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    reclaimed: false
                    stack: 1000
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    reclaimed: false
                    stack: 1000
                  result:
                    hand: 1
                    outcome: uncontested
                    dealt_in: [1, 0]
                    winners: [1]
                    rule: POT-1
                    shown: []
                    net: [-15, 5]
                    stacks: [985, 1005]
                    sabacc_pot: 10
                    explanation: South wins, as all the others are out (POT-1).
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands/{hand}:
    get:
      tags: [history]
      operationId: get_hand
      summary: Read one hand
      description: 'With `Accept: text/plain` it is prose to paste in a chat. It names the cards that
        the caller may see, so a seat should paste it only when the hand is over.'
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The hand's number, from 1.
      - name: as
        in: query
        schema:
          anyOf:
          - {type: integer, minimum: 0, maximum: 7}
          - {type: string, enum: [all]}
        description: Show what this seat saw, or `all` the cards. The hand must be revealed to the caller.
      responses:
        '200':
          description: 'Done. With `Accept: text/plain`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HandHistory'}
              example:
                hand: 1
                finished: true
                revealed: false
                disclosed: false
                first_seq: 3
                last_seq: 19
                started_at: '2026-05-04T20:15:01.000Z'
                ended_at: '2026-05-04T20:15:07.000Z'
                dealer: 0
                seats:
                - seat: 0
                  name: North
                  display_name: North
                  player: p1
                  reclaimed: false
                  stack: 1000
                - seat: 1
                  name: South
                  display_name: South
                  player: p2
                  reclaimed: false
                  stack: 1000
                result:
                  hand: 1
                  outcome: uncontested
                  dealt_in: [1, 0]
                  winners: [1]
                  rule: POT-1
                  shown: []
                  net: [-15, 5]
                  stacks: [985, 1005]
                  sabacc_pot: 10
                  explanation: South wins, as all the others are out (POT-1).
                history:
                - seq: 3
                  text: North deals hand 1 to South (1,000) and North (1,000).
                - {seq: 4, text: South antes 5 to the sabacc pot.}
                - {seq: 5, text: North antes 5 to the sabacc pot.}
                - {seq: 6, text: South posts 5 as the small blind.}
                - {seq: 7, text: North posts 10 as the big blind.}
                - {seq: 9, text: South is dealt 2 cards.}
                - {seq: 10, text: North is dealt Demise and the 3 of Coins.}
                - {seq: 11, text: 'Opening betting:'}
                - {seq: 13, text: South raises to 20.}
                - {seq: 15, text: North folds.}
                - {seq: 16, text: South takes back 10 that nobody matched.}
                - {seq: 17, text: South takes 20 from the hand pot (POT-1).}
                - seq: 18
                  text: 'South wins, as all the others are out (POT-1). Stacks: North 985 (-15), South
                    1,005 (+5).'
                events:
                - seq: 3
                  hand: 1
                  type: hand_started
                  at: '2026-05-04T20:15:01.000Z'
                  by: 0
                  data:
                    table:
                      settings:
                        host: e2a41c77-58b3-4f19-b0d2-6c93f5a8d104
                        ruleset: standard
                        options:
                          big_blind: 10
                          small_blind: 5
                          sabacc_ante: 5
                          hand_ante: 0
                          min_bet: 10
                          heads_up_dealer_small: false
                          field_size: null
                          field_face_up: false
                          shift_trigger: even
                          shift_cards: one
                          zero_bombs: true
                          sign_tie: negative
                          idiots_array: true
                          bomb_fine: 10
                          call_fine: 10
                          tie_break: sudden_demise
                          all_tied_bomb: split
                          max_hand_size: 8
                          star_value: -17
                          fairy_empress: false
                        reveal: after_game
                      status: active
                      seats:
                      - kind: given
                        stack: 1000
                        name: North
                        player: p1
                        since: 1
                      - kind: given
                        stack: 1000
                        name: South
                        player: p2
                        since: 1
                      hand: 1
                      dealer: 0
                      sabacc_pot: 0
                      players: 2
                    dealt_in: [1, 0]
                    entropy: []
                    rules_version: 2
                  secrets:
                  - for: null
                    hand: 1
                    commit: a6c30af9dded847f356659de2bbc213b991369c7063adb241fc02b250bbf5f99
                  - for: null
                    hand: 2
                    commit: f529236320b3a87a2b5f8e2783960f838732c632fb0fbc6d44aacf7bd816b728
                  command: {type: deal}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  hash: 868bfb297c5f5138c39e22251d0fc6b7ca12ef27208f4fd08e1524827b953018
                - seq: 4
                  hand: 1
                  type: sabacc_ante_paid
                  at: '2026-05-04T20:15:01.000Z'
                  by: 0
                  data: {seat: 1, chips: 5}
                  secrets: []
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: 868bfb297c5f5138c39e22251d0fc6b7ca12ef27208f4fd08e1524827b953018
                  hash: 5173f0be97f30b7af17e11f984194dfb5de950c1744200870519a0a038ecfdc9
          x-other-content:
            text/plain:
              schema: {type: string}
              example: |
                Standard Sabacc, hand 1
                North deals hand 1 to South (1,000) and North (1,000).
                South antes 5 to the sabacc pot.
                North antes 5 to the sabacc pot.
                South posts 5 as the small blind.
                North posts 10 as the big blind.
                South is dealt 2 cards.
                North is dealt Demise and the 3 of Coins.
                Opening betting:
                South raises to 20.
                North folds.
                South takes back 10 that nobody matched.
                South takes 20 from the hand pot (POT-1).
                South wins, as all the others are out (POT-1). Stacks: North 985 (-15), South 1,005 (+5).
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands/{hand}/shares:
    post:
      tags: [history]
      operationId: share_hand
      summary: Share a finished hand
      description: |-
        The token reads that hand, and the game's view at any of its steps, and can do nothing else. It shows what the sharer may see now, and nothing that is revealed later. It holds no other hand's result and no dispute's words, so the events that had those no longer fit their hashes.

        It ends when the token that made it is replaced, and when the game's app key is rotated or revoked.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The hand's number, from 1.
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Share'}
              example:
                token: sabacc.share.0.7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90.1.p1.0.19.d29a2820b9bf.f721f81311a00feb74893a22e7ef5510
                game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                hand: 1
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands/{hand}/review:
    get:
      tags: [history]
      operationId: review_hand
      summary: Review a seat's decisions
      description: Each has its chance of winning, what every other play would have brought, any mistake,
        its exact odds, the price of a call, and what the `hard` bot would play. All of them come from
        what that seat could know at the time, and one record always gives one answer. A game with real
        cards has no decisions to review.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The hand's number, from 1.
      - name: as
        in: query
        schema: {type: integer, minimum: 0, maximum: 7}
        description: The seat, if not the caller's own. The hand must then be revealed to the caller.
      - name: after
        in: query
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          default: 0
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 100}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              example:
                hand: 1
                seat: 0
                summary: This seat lost 15 chips, with no clear mistake in 1 decision.
                assumptions: Chances and gains are estimates, from only what this seat could know. They
                  assume rivals who play their cards as the easy bot does and call every bet, and that
                  nobody bets again.
                decisions:
                - seq: 15
                  phase: betting
                  round: 0
                  played: {type: fold}
                  timed_out: false
                  text: North folds.
                  odds:
                    unseen: 74
                    shift: {probability: 0.5, fraction: 1/2}
                    choices:
                    - play: {type: stand}
                      results:
                      - probability: 1.0
                        fraction: 1/1
                        name: total
                        totals:
                        - {probability: 1.0, fraction: 1/1, total: -10}
                      if_shifted:
                      - probability: 0.9121621621621622
                        fraction: 135/148
                        name: total
                        totals:
                        - {probability: 0.013513513513513514, fraction: 1/74, total: -21}
                        - {probability: 0.013513513513513514, fraction: 1/74, total: -15}
                      - probability: 0.08783783783783784
                        fraction: 13/148
                        name: bomb_out
                        totals: []
                      after_shift:
                      - probability: 0.956081081081081
                        fraction: 283/296
                        name: total
                        totals:
                        - {probability: 0.006756756756756757, fraction: 1/148, total: -21}
                        - {probability: 0.006756756756756757, fraction: 1/148, total: -15}
                      - probability: 0.04391891891891892
                        fraction: 13/296
                        name: bomb_out
                        totals: []
                    - play: {type: draw}
                      results:
                      - probability: 0.8513513513513513
                        fraction: 63/74
                        name: total
                        totals:
                        - {probability: 0.02702702702702703, fraction: 1/37, total: -21}
                        - {probability: 0.02702702702702703, fraction: 1/37, total: -18}
                        - {probability: 0.02702702702702703, fraction: 1/37, total: -12}
                        - {probability: 0.02702702702702703, fraction: 1/37, total: -10}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -9}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -8}
                        - {probability: 0.04054054054054054, fraction: 3/74, total: -7}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -6}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -5}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -4}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -3}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -2}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: -1}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: 1}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: 2}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: 3}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: 4}
                        - {probability: 0.05405405405405406, fraction: 2/37, total: 5}
                      - probability: 0.13513513513513514
                        fraction: 5/37
                        name: bomb_out
                        totals: []
                      if_shifted:
                      - probability: 0.8343206219918549
                        fraction: 4507/5402
                        name: total
                        totals:
                        - probability: 0.005430087621868444
                          fraction: 44/8103
                          total: -22
                        - probability: 0.013945452301616685
                          fraction: 113/8103
                          total: -21
                      - probability: 0.14426755522645934
                        fraction: 1169/8103
                        name: bomb_out
                        totals: []
                      - probability: 0.02042453412316426
                        fraction: 331/16206
                        name: pure_sabacc
                        totals:
                        - probability: 0.009811181044057756
                          fraction: 53/5402
                          total: -23
                        - probability: 0.010613353079106503
                          fraction: 86/8103
                          total: 23
                      - probability: 0.0009872886585215353
                        fraction: 8/8103
                        name: idiots_array
                        totals:
                        - {probability: 0.0009872886585215353, fraction: 8/8103, total: 5}
                      after_shift:
                      - probability: 0.8428359866716031
                        fraction: 4553/5402
                        name: total
                        totals:
                        - probability: 0.002715043810934222
                          fraction: 22/8103
                          total: -22
                        - probability: 0.020486239664321858
                          fraction: 166/8103
                          total: -21
                      - probability: 0.13970134518079724
                        fraction: 1132/8103
                        name: bomb_out
                        totals: []
                      - probability: 0.016969023818338886
                        fraction: 275/16206
                        name: pure_sabacc
                        totals:
                        - probability: 0.011662347278785635
                          fraction: 63/5402
                          total: -23
                        - probability: 0.005306676539553252
                          fraction: 43/8103
                          total: 23
                      - probability: 0.0004936443292607676
                        fraction: 4/8103
                        name: idiots_array
                        totals:
                        - {probability: 0.0004936443292607676, fraction: 4/8103, total: 5}
                  price: {to_call: 10, pot: 30, break_even: 0.25}
                  suggested: {type: fold}
                  win_chance: 0.445
                  choices:
                  - play: {type: call}
                    win_chance: 0.445
                    gain: 6.1
                    margin: 3.2
                  - play: {type: raise, to: 30}
                    win_chance: 0.445
                    gain: 3.1
                    margin: 9.5
                  - play: {type: protect, card: 'coins:3'}
                    win_chance: 0.396
                    gain: 2.3
                    margin: 6.4
                  - play: {type: protect, card: demise}
                    win_chance: 0.412
                    gain: 2.1
                    margin: 12.8
                  - play: {type: fold}
                    win_chance: 0.0
                    gain: 0.0
                    margin: 0.0
                  mistake: null
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands/{hand}/what-if:
    post:
      tags: [history]
      operationId: ask_what_if
      summary: Ask what other plays would have brought
      description: It plays on from one step of a finished hand, with the real deck and dice and the rules
        that the hand was dealt with. It stops at the hand's end and writes nothing. The hand must be
        revealed to the caller. A Kessel seat whose tokens are still closed holds only those that it went
        on to play in that hand.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The hand's number, from 1.
      - name: include
        in: query
        schema: {type: string, enum: [text]}
        description: With `text`, a sentence for each event in `history`, and a `label` on each legal
          action.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WhatIfRequest'}
            examples:
              One other play: {value: {at: 12, plays: [{type: call}]}}
              With the others' real plays:
                value: {at: 12, plays: [{type: call}], finish: as_played}
              Played out by bots: {value: {at: 12, plays: [{type: call}], finish: hard}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WhatIf'}
              example:
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 17
                  head: null
                  hand: 1
                  round: 1
                  phase: drawing
                  dealer: 0
                  turn: 1
                  deadline: null
                  hand_pot: 40
                  sabacc_pot: 10
                  pots:
                  - {chips: 40, seats: [1, 0]}
                  piles: {draw: {count: 72, cards: null}}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: in_hand
                    sitting_out: false
                    leaving: false
                    stack: 975
                    bet: 0
                    stake: 20
                    cards: [demise, 'coins:3']
                    field: []
                    total: -10
                    hand_name: total
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: in_hand
                    sitting_out: false
                    leaving: false
                    stack: 975
                    bet: 0
                    stake: 20
                    cards: ['flasks:4', 'flasks:8']
                    field: []
                    total: 12
                    hand_name: total
                    details: {}
                  you: 1
                  total: 12
                  hand_name: total
                  betting: null
                  legal_actions:
                  - {type: stand, seen_seq: 17}
                  - {type: draw, seen_seq: 17}
                  - {type: trade, card: 'flasks:4', seen_seq: 17}
                  - {type: trade, card: 'flasks:8', seen_seq: 17}
                  - {type: protect, card: 'flasks:4', seen_seq: 17}
                  - {type: protect, card: 'flasks:8', seen_seq: 17}
                  last_hand: null
                  winners: []
                  places: []
                history:
                - {seq: 15, text: North calls 10.}
                - {seq: 16, text: 'Round 1, drawing:'}
                plays:
                - {type: call}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrIllegalAction'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/hands/{hand}/audit:
    get:
      tags: [audits]
      operationId: audit_hand
      summary: Audit a hand, as far as the caller may see it
      description: The record starts in the hand before, where the seed was committed. That hand's hashes
        and chips are checked, and it must lead to this hand's table, but its plays are left to its own
        audit. Only its first signature is checked, since the chain ties the rest to this hand's.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The hand's number, from 1.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
              example:
                verdict: partly_verified
                checks:
                  chain: passed
                  signatures: passed
                  shuffle: not_checked
                  rules: not_checked
                  chips: passed
                findings: []
                reasons:
                - seq: 3
                  check: shuffle
                  message: Hand 1 has secrets that are not open to this viewer.
                - seq: 3
                  check: rules
                  message: Hand 1 has secrets that are not open to this viewer.
                game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                hand: 1
                first_seq: 1
                last_seq: 19
                scripted: false
                hands:
                - hand: 1
                  outcome: uncontested
                  winners: [1]
                  rule: POT-1
                  explanation: South wins, as all the others are out (POT-1).
                  seats:
                  - seat: 0
                    name: North
                    paid: 15
                    received: 0
                    net: -15
                    stack: 985
                  - seat: 1
                    name: South
                    paid: 25
                    received: 30
                    net: 5
                    stack: 1005
                entropy: []
                replaced_seeds: []
                voided_hands: []
                reclaimed_seats: []
                seats:
                - seat: 0
                  player: p1
                  name: North
                  public_key: null
                  set_on: null
                  signed: 0
                  unsigned: 2
                  by_server: 0
                - seat: 1
                  player: p2
                  name: South
                  public_key: null
                  set_on: null
                  signed: 0
                  unsigned: 1
                  by_server: 0
                counts:
                  events: 19
                  hands: 1
                  entropy: 0
                  replaced_seeds: 0
                  voided_hands: 0
                  reclaimed_seats: 0
                  seats: 2
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/export:
    get:
      tags: [audits]
      operationId: export_game
      summary: Export a game, or one hand
      description: '`sabacc verify FILE` checks it with no server.'
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: hand
        in: query
        schema: {type: integer, minimum: 1, maximum: 2147483647}
        description: The hand's number, from 1.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
              example:
                format: sabacc-record/1
                events:
                - at: '2026-05-04T20:15:00.000Z'
                  by: host
                  command: {type: create_game}
                  data:
                    rules_version: 2
                    table:
                      dealer: null
                      hand: 0
                      players: 2
                      sabacc_pot: 0
                      seats:
                      - kind: given
                        name: North
                        player: p1
                        since: 1
                        stack: 1000
                      - kind: given
                        name: South
                        player: p2
                        since: 1
                        stack: 1000
                      settings:
                        host: e2a41c77-58b3-4f19-b0d2-6c93f5a8d104
                        options:
                          all_tied_bomb: split
                          big_blind: 10
                          bomb_fine: 10
                          call_fine: 10
                          fairy_empress: false
                          field_face_up: false
                          field_size: null
                          hand_ante: 0
                          heads_up_dealer_small: false
                          idiots_array: true
                          max_hand_size: 8
                          min_bet: 10
                          sabacc_ante: 5
                          shift_cards: one
                          shift_trigger: even
                          sign_tie: negative
                          small_blind: 5
                          star_value: -17
                          tie_break: sudden_demise
                          zero_bombs: true
                        reveal: after_game
                        ruleset: standard
                      status: active
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 0
                  hash: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                  prev: '0000000000000000000000000000000000000000000000000000000000000000'
                  secrets:
                  - commit: 9bdd9606ef7caad640615dff9770c7c01c7c57ed7abfb7bf4190bde4259e5588
                    for: null
                    hand: 1
                  seq: 1
                  type: game_created
                - at: '2026-05-04T20:15:00.000Z'
                  by: host
                  data: {phase: between_hands, seat: 0}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 0
                  hash: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  prev: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                  secrets: []
                  seq: 2
                  signature:
                    key: 139e3940e64b5491
                    value: 21cba795e4e50b20245ea1d3337b063491f9848108b28c004dbc86f76bad8b15ca45e4502476258ff95b7ca557971b1666e02a87f89ae8309902d2ac024ec305
                  type: turn_started
                keys:
                - id: 139e3940e64b5491
                  public_key: 3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29
                manifest:
                  first_seq: 1
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: null
                  head: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                  last_seq: 2
                  released:
                    disclosed: []
                    ended: false
                    finished_hands: 0
                    reveal: after_game
                  signature:
                    key: 139e3940e64b5491
                    value: ce19c038fc9369fa059f234cf69fd86ab2b48cd35373627c824e0889faeafd20d0fc387bcb591bd098328b19d9c68e4d26f795ccdce3d4a239013c07d44c7706
                  viewer: {role: host}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/audits:
    post:
      tags: [audits]
      operationId: audit_upload
      summary: Audit an export
      description: Any token will do. A record that was tampered with gets a report that says `failed`.
        Only this server's keys are trusted, so another server's record fails too.
      security:
      - {token: []}
      parameters:
      - name: player_key
        in: query
        schema: {type: string, pattern: '^[0-9a-f]{64}$'}
        description: A player's public key. The record fails if no seat has it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
              description: An `Export`.
            examples:
              An export:
                value:
                  format: sabacc-record/1
                  events:
                  - at: '2026-05-04T20:15:00.000Z'
                    by: host
                    command: {type: create_game}
                    data:
                      rules_version: 2
                      table:
                        dealer: null
                        hand: 0
                        players: 2
                        sabacc_pot: 0
                        seats:
                        - kind: given
                          name: North
                          player: p1
                          since: 1
                          stack: 1000
                        - kind: given
                          name: South
                          player: p2
                          since: 1
                          stack: 1000
                        settings:
                          host: e2a41c77-58b3-4f19-b0d2-6c93f5a8d104
                          options:
                            all_tied_bomb: split
                            big_blind: 10
                            bomb_fine: 10
                            call_fine: 10
                            fairy_empress: false
                            field_face_up: false
                            field_size: null
                            hand_ante: 0
                            heads_up_dealer_small: false
                            idiots_array: true
                            max_hand_size: 8
                            min_bet: 10
                            sabacc_ante: 5
                            shift_cards: one
                            shift_trigger: even
                            sign_tie: negative
                            small_blind: 5
                            star_value: -17
                            tie_break: sudden_demise
                            zero_bombs: true
                          reveal: after_game
                          ruleset: standard
                        status: active
                    game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                    hand: 0
                    hash: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                    prev: '0000000000000000000000000000000000000000000000000000000000000000'
                    secrets:
                    - commit: 9bdd9606ef7caad640615dff9770c7c01c7c57ed7abfb7bf4190bde4259e5588
                      for: null
                      hand: 1
                    seq: 1
                    type: game_created
                  - at: '2026-05-04T20:15:00.000Z'
                    by: host
                    data: {phase: between_hands, seat: 0}
                    game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                    hand: 0
                    hash: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                    prev: dbabf8b89b5e8a634e23c0ae619677c478bc2276865006b8b4821e324636cc27
                    secrets: []
                    seq: 2
                    signature:
                      key: 139e3940e64b5491
                      value: 21cba795e4e50b20245ea1d3337b063491f9848108b28c004dbc86f76bad8b15ca45e4502476258ff95b7ca557971b1666e02a87f89ae8309902d2ac024ec305
                    type: turn_started
                  keys:
                  - id: 139e3940e64b5491
                    public_key: 3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29
                  manifest:
                    first_seq: 1
                    game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                    hand: null
                    head: ecccd909f6209a9b737d29c513263ee90b8dbd2c7ea699ca75648015739ee281
                    last_seq: 2
                    released:
                      disclosed: []
                      ended: false
                      finished_hands: 0
                      reveal: after_game
                    signature:
                      key: 139e3940e64b5491
                      value: ce19c038fc9369fa059f234cf69fd86ab2b48cd35373627c824e0889faeafd20d0fc387bcb591bd098328b19d9c68e4d26f795ccdce3d4a239013c07d44c7706
                    viewer: {role: host}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
              example:
                verdict: partly_verified
                checks:
                  chain: passed
                  signatures: passed
                  shuffle: not_checked
                  rules: not_checked
                  chips: passed
                findings: []
                reasons:
                - seq: 3
                  check: shuffle
                  message: Hand 1 has secrets that are not open to this viewer.
                - seq: 3
                  check: rules
                  message: Hand 1 has secrets that are not open to this viewer.
                game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                hand: 1
                first_seq: 1
                last_seq: 19
                scripted: false
                hands:
                - hand: 1
                  outcome: uncontested
                  winners: [1]
                  rule: POT-1
                  explanation: South wins, as all the others are out (POT-1).
                  seats:
                  - seat: 0
                    name: North
                    paid: 15
                    received: 0
                    net: -15
                    stack: 985
                  - seat: 1
                    name: South
                    paid: 25
                    received: 30
                    net: 5
                    stack: 1005
                entropy: []
                replaced_seeds: []
                voided_hands: []
                reclaimed_seats: []
                seats:
                - seat: 0
                  player: p1
                  name: North
                  public_key: null
                  set_on: null
                  signed: 0
                  unsigned: 2
                  by_server: 0
                - seat: 1
                  player: p2
                  name: South
                  public_key: null
                  set_on: null
                  signed: 0
                  unsigned: 1
                  by_server: 0
                counts:
                  events: 19
                  hands: 1
                  entropy: 0
                  replaced_seeds: 0
                  voided_hands: 0
                  reclaimed_seats: 0
                  seats: 2
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/keys:
    get:
      tags: [audits]
      operationId: list_keys
      summary: Get the signing keys
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Keys'}
              example:
                keys:
                - id: 139e3940e64b5491
                  public_key: 3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/disputes:
    post:
      tags: [audits]
      operationId: open_dispute
      summary: Dispute a finished hand
      description: With the `seq` of a play, the dispute carries `evidence` about that play.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DisputeRequest'}
            examples:
              A dispute: {value: {hand: 1, reason: I meant to call.}}
              About one play: {value: {hand: 1, seq: 13, reason: I never folded.}}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DisputeActed'}
              example:
                id: 1
                hand: 1
                status: open
                party: p1
                seat: 0
                reason: I meant to call.
                opened_at: '2026-05-04T20:15:08.000Z'
                ruling: null
                audit:
                  verdict: partly_verified
                  checks:
                    chain: passed
                    signatures: passed
                    shuffle: not_checked
                    rules: not_checked
                    chips: passed
                  findings: []
                  reasons:
                  - seq: 3
                    check: shuffle
                    message: Hand 1 has secrets that are not open to this viewer.
                  - seq: 3
                    check: rules
                    message: Hand 1 has secrets that are not open to this viewer.
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 1
                  first_seq: 1
                  last_seq: 19
                  scripted: false
                  hands:
                  - hand: 1
                    outcome: uncontested
                    winners: [1]
                    rule: POT-1
                    explanation: South wins, as all the others are out (POT-1).
                    seats:
                    - seat: 0
                      name: North
                      paid: 15
                      received: 0
                      net: -15
                      stack: 985
                    - seat: 1
                      name: South
                      paid: 25
                      received: 30
                      net: 5
                      stack: 1005
                  entropy: []
                  replaced_seeds: []
                  voided_hands: []
                  reclaimed_seats: []
                  seats:
                  - seat: 0
                    player: p1
                    name: North
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 2
                    by_server: 0
                  - seat: 1
                    player: p2
                    name: South
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 1
                    by_server: 0
                  counts:
                    events: 19
                    hands: 1
                    entropy: 0
                    replaced_seeds: 0
                    voided_hands: 0
                    reclaimed_seats: 0
                    seats: 2
                seq: 15
                evidence:
                  seq: 15
                  last_seq: 15
                  seat: 0
                  player: p1
                  display_name: North
                  sent_by: seat
                  reclaimed: false
                  played: {type: fold}
                  signed: false
                  at: '2026-05-04T20:15:07.000Z'
                  deadline: null
                  ms_to_spare: null
                  legal_actions:
                  - {type: fold, seen_seq: 14}
                  - {type: call, seen_seq: 14}
                  - {type: raise, to: 30, seen_seq: 14}
                  - {type: protect, card: demise, seen_seq: 14}
                  - {type: protect, card: 'coins:3', seen_seq: 14}
                  complete: true
                  history:
                  - {seq: 15, text: North folds.}
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 20
                  head: 5a0d168e56db3b5b24ac12b358c892c2e85423657f4c09ab725680441c3173e9
                  hand: 1
                  round: null
                  phase: between_hands
                  dealer: 0
                  turn: 1
                  deadline: null
                  hand_pot: 0
                  sabacc_pot: 10
                  pots: []
                  piles: {}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 985
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1005
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  you: 0
                  total: null
                  hand_name: null
                  betting: null
                  legal_actions: []
                  last_hand:
                    hand: 1
                    outcome: uncontested
                    dealt_in: [1, 0]
                    winners: [1]
                    rule: POT-1
                    shown: []
                    net: [-15, 5]
                    stacks: [985, 1005]
                    sabacc_pot: 10
                    explanation: South wins, as all the others are out (POT-1).
                  winners: []
                  places: []
                events:
                - seq: 20
                  hand: 1
                  type: dispute_opened
                  at: '2026-05-04T20:15:08.000Z'
                  by: 0
                  data:
                    dispute: 1
                    hand: 1
                    party: p1
                    reason: I meant to call.
                    seq: 15
                  secrets: []
                  command:
                    type: open_dispute
                    hand: 1
                    reason: I meant to call.
                    seq: 15
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: d29a2820b9bf78f47fac757b1fe39550c9bf1ea955b2fd8a87367da491be6093
                  hash: 5a0d168e56db3b5b24ac12b358c892c2e85423657f4c09ab725680441c3173e9
                  signature:
                    key: 139e3940e64b5491
                    value: c99680ff5d261346e726696c7927c608226369703c36a04c38f3e905a6d9164aa1f7a8c97386376e904bc5e33d388eb57f9980f4fdb878a194c5c8ae6c40a80e
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 20
                  hash: 5a0d168e56db3b5b24ac12b358c892c2e85423657f4c09ab725680441c3173e9
                  signature:
                    key: 139e3940e64b5491
                    value: c99680ff5d261346e726696c7927c608226369703c36a04c38f3e905a6d9164aa1f7a8c97386376e904bc5e33d388eb57f9980f4fdb878a194c5c8ae6c40a80e
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [audits]
      operationId: list_disputes
      summary: List a game's disputes
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: status
        in: query
        schema: {type: string, enum: [adjusted, dismissed, open]}
        description: Only those with this status.
      - name: after
        in: query
        schema: {type: integer, minimum: 0, maximum: 2147483647, default: 0}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 20}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DisputesPage'}
              example:
                disputes:
                - id: 1
                  hand: 1
                  status: open
                  party: p1
                  seat: 0
                  reason: I meant to call.
                  opened_at: '2026-05-04T20:15:08.000Z'
                  ruling: null
                  audit:
                    verdict: partly_verified
                    checks:
                      chain: passed
                      signatures: passed
                      shuffle: not_checked
                      rules: not_checked
                      chips: passed
                    findings: []
                    reasons:
                    - seq: 3
                      check: shuffle
                      message: Hand 1 has secrets that are not open to this viewer.
                    - seq: 3
                      check: rules
                      message: Hand 1 has secrets that are not open to this viewer.
                    game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                    hand: 1
                    first_seq: 1
                    last_seq: 19
                    scripted: false
                    hands:
                    - hand: 1
                      outcome: uncontested
                      winners: [1]
                      rule: POT-1
                      explanation: South wins, as all the others are out (POT-1).
                      seats:
                      - seat: 0
                        name: North
                        paid: 15
                        received: 0
                        net: -15
                        stack: 985
                      - seat: 1
                        name: South
                        paid: 25
                        received: 30
                        net: 5
                        stack: 1005
                    entropy: []
                    replaced_seeds: []
                    voided_hands: []
                    reclaimed_seats: []
                    seats:
                    - seat: 0
                      player: p1
                      name: North
                      public_key: null
                      set_on: null
                      signed: 0
                      unsigned: 2
                      by_server: 0
                    - seat: 1
                      player: p2
                      name: South
                      public_key: null
                      set_on: null
                      signed: 0
                      unsigned: 1
                      by_server: 0
                    counts:
                      events: 19
                      hands: 1
                      entropy: 0
                      replaced_seeds: 0
                      voided_hands: 0
                      reclaimed_seats: 0
                      seats: 2
                  seq: 15
                  evidence:
                    seq: 15
                    last_seq: 15
                    seat: 0
                    player: p1
                    display_name: North
                    sent_by: seat
                    reclaimed: false
                    played: {type: fold}
                    signed: false
                    at: '2026-05-04T20:15:07.000Z'
                    deadline: null
                    ms_to_spare: null
                    legal_actions:
                    - {type: fold, seen_seq: 14}
                    - {type: call, seen_seq: 14}
                    - {type: raise, to: 30, seen_seq: 14}
                    - {type: protect, card: demise, seen_seq: 14}
                    - {type: protect, card: 'coins:3', seen_seq: 14}
                    complete: true
                    history:
                    - {seq: 15, text: North folds.}
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/disputes/{dispute}:
    get:
      tags: [audits]
      operationId: get_dispute
      summary: Read one dispute
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: dispute
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The dispute's `id`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Dispute'}
              example:
                id: 1
                hand: 1
                status: dismissed
                party: p1
                seat: 0
                reason: I meant to call.
                opened_at: '2026-05-04T20:15:08.000Z'
                ruling:
                  outcome: dismissed
                  note: The fold stands.
                  by: host
                  ruled_at: '2026-05-04T20:15:09.000Z'
                  transfers: []
                audit:
                  verdict: partly_verified
                  checks:
                    chain: passed
                    signatures: passed
                    shuffle: not_checked
                    rules: not_checked
                    chips: passed
                  findings: []
                  reasons:
                  - seq: 3
                    check: shuffle
                    message: Hand 1 has secrets that are not open to this viewer.
                  - seq: 3
                    check: rules
                    message: Hand 1 has secrets that are not open to this viewer.
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 1
                  first_seq: 1
                  last_seq: 19
                  scripted: false
                  hands:
                  - hand: 1
                    outcome: uncontested
                    winners: [1]
                    rule: POT-1
                    explanation: South wins, as all the others are out (POT-1).
                    seats:
                    - seat: 0
                      name: North
                      paid: 15
                      received: 0
                      net: -15
                      stack: 985
                    - seat: 1
                      name: South
                      paid: 25
                      received: 30
                      net: 5
                      stack: 1005
                  entropy: []
                  replaced_seeds: []
                  voided_hands: []
                  reclaimed_seats: []
                  seats:
                  - seat: 0
                    player: p1
                    name: North
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 2
                    by_server: 0
                  - seat: 1
                    player: p2
                    name: South
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 1
                    by_server: 0
                  counts:
                    events: 19
                    hands: 1
                    entropy: 0
                    replaced_seeds: 0
                    voided_hands: 0
                    reclaimed_seats: 0
                    seats: 2
                seq: 15
                evidence:
                  seq: 15
                  last_seq: 15
                  seat: 0
                  player: p1
                  display_name: North
                  sent_by: seat
                  reclaimed: false
                  played: {type: fold}
                  signed: false
                  at: '2026-05-04T20:15:07.000Z'
                  deadline: null
                  ms_to_spare: null
                  legal_actions:
                  - {type: fold, seen_seq: 14}
                  - {type: call, seen_seq: 14}
                  - {type: raise, to: 30, seen_seq: 14}
                  - {type: protect, card: demise, seen_seq: 14}
                  - {type: protect, card: 'coins:3', seen_seq: 14}
                  complete: true
                  history:
                  - {seq: 15, text: North folds.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/disputes/{dispute}/ruling:
    post:
      tags: [audits]
      operationId: rule_on_dispute
      summary: Rule on a dispute
      description: |-
        It needs the app key or a referee's token. Chips move at once, or when the hand in play ends.

        What the payer's stack cannot cover is `owed`. So is all of it if either player has left, the game has ended, or the payee is out of a Kessel game. The server collects no debts, but what is owed counts in both players' results.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      - name: dispute
        in: path
        required: true
        schema: {type: integer, minimum: 1}
        description: The dispute's `id`.
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RulingRequest'}
            examples:
              Dismiss: {value: {outcome: dismissed, note: The fold stands.}}
              Adjust:
                value:
                  outcome: adjusted
                  transfers:
                  - {from: 1, to: 0, chips: 10}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DisputeActed'}
              example:
                id: 1
                hand: 1
                status: dismissed
                party: p1
                seat: 0
                reason: I meant to call.
                opened_at: '2026-05-04T20:15:08.000Z'
                ruling:
                  outcome: dismissed
                  note: The fold stands.
                  by: host
                  ruled_at: '2026-05-04T20:15:09.000Z'
                  transfers: []
                audit:
                  verdict: partly_verified
                  checks:
                    chain: passed
                    signatures: passed
                    shuffle: not_checked
                    rules: not_checked
                    chips: passed
                  findings: []
                  reasons:
                  - seq: 3
                    check: shuffle
                    message: Hand 1 has secrets that are not open to this viewer.
                  - seq: 3
                    check: rules
                    message: Hand 1 has secrets that are not open to this viewer.
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 1
                  first_seq: 1
                  last_seq: 19
                  scripted: false
                  hands:
                  - hand: 1
                    outcome: uncontested
                    winners: [1]
                    rule: POT-1
                    explanation: South wins, as all the others are out (POT-1).
                    seats:
                    - seat: 0
                      name: North
                      paid: 15
                      received: 0
                      net: -15
                      stack: 985
                    - seat: 1
                      name: South
                      paid: 25
                      received: 30
                      net: 5
                      stack: 1005
                  entropy: []
                  replaced_seeds: []
                  voided_hands: []
                  reclaimed_seats: []
                  seats:
                  - seat: 0
                    player: p1
                    name: North
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 2
                    by_server: 0
                  - seat: 1
                    player: p2
                    name: South
                    public_key: null
                    set_on: null
                    signed: 0
                    unsigned: 1
                    by_server: 0
                  counts:
                    events: 19
                    hands: 1
                    entropy: 0
                    replaced_seeds: 0
                    voided_hands: 0
                    reclaimed_seats: 0
                    seats: 2
                seq: 15
                evidence:
                  seq: 15
                  last_seq: 15
                  seat: 0
                  player: p1
                  display_name: North
                  sent_by: seat
                  reclaimed: false
                  played: {type: fold}
                  signed: false
                  at: '2026-05-04T20:15:07.000Z'
                  deadline: null
                  ms_to_spare: null
                  legal_actions:
                  - {type: fold, seen_seq: 14}
                  - {type: call, seen_seq: 14}
                  - {type: raise, to: 30, seen_seq: 14}
                  - {type: protect, card: demise, seen_seq: 14}
                  - {type: protect, card: 'coins:3', seen_seq: 14}
                  complete: true
                  history:
                  - {seq: 15, text: North folds.}
                game:
                  id: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  ruleset: standard
                  options:
                    big_blind: 10
                    small_blind: 5
                    sabacc_ante: 5
                    hand_ante: 0
                    min_bet: 10
                    heads_up_dealer_small: false
                    field_size: null
                    field_face_up: false
                    shift_trigger: even
                    shift_cards: one
                    zero_bombs: true
                    sign_tie: negative
                    idiots_array: true
                    bomb_fine: 10
                    call_fine: 10
                    tie_break: sudden_demise
                    all_tied_bomb: split
                    max_hand_size: 8
                    star_value: -17
                    fairy_empress: false
                    max_rounds: 3
                    opening: [deal, betting]
                    round: [drawing, betting, shift]
                    call_from_round: 2
                    after_call: []
                    plays: null
                    shift_source: deck
                    max_bet: null
                    max_raises: null
                    bet_step: 1
                    all_in: always
                    fold_fee: null
                    sabacc_ante_when: every_hand
                    blind_rotation: dealer
                    game_ends: host
                    ranking: null
                    tie_order: []
                  pending_options: {}
                  next_level: null
                  wait_for_invited: false
                  reveal: after_game
                  turn_seconds: null
                  auto_deal: false
                  metadata: {}
                  status: active
                  ending: false
                  scripted: false
                  seq: 21
                  head: 30c1070aeb21728bfcf86c4f80cb40bfcfaee71b91cd7f1076c561c9706f0a13
                  hand: 1
                  round: null
                  phase: between_hands
                  dealer: 0
                  turn: 1
                  deadline: null
                  hand_pot: 0
                  sabacc_pot: 10
                  pots: []
                  piles: {}
                  dice: []
                  details: {caller: null}
                  seats:
                  - seat: 0
                    name: North
                    display_name: North
                    player: p1
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 985
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  - seat: 1
                    name: South
                    display_name: South
                    player: p2
                    kind: given
                    reclaimed: false
                    public_key: null
                    bot: null
                    state: waiting
                    sitting_out: false
                    leaving: false
                    stack: 1005
                    bet: 0
                    stake: 0
                    cards: []
                    field: []
                    total: null
                    hand_name: null
                    details: {}
                  you: null
                  total: null
                  hand_name: null
                  betting: null
                  legal_actions:
                  - {type: deal, seen_seq: 21}
                  last_hand:
                    hand: 1
                    outcome: uncontested
                    dealt_in: [1, 0]
                    winners: [1]
                    rule: POT-1
                    shown: []
                    net: [-15, 5]
                    stacks: [985, 1005]
                    sabacc_pot: 10
                    explanation: South wins, as all the others are out (POT-1).
                  winners: []
                  places: []
                events:
                - seq: 21
                  hand: 1
                  type: dispute_ruled
                  at: '2026-05-04T20:15:09.000Z'
                  by: host
                  data:
                    dispute: 1
                    hand: 1
                    outcome: dismissed
                    note: The fold stands.
                    transfers: []
                  secrets: []
                  command:
                    type: rule_on_dispute
                    dispute: 1
                    outcome: dismissed
                    note: The fold stands.
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  prev: 5a0d168e56db3b5b24ac12b358c892c2e85423657f4c09ab725680441c3173e9
                  hash: 30c1070aeb21728bfcf86c4f80cb40bfcfaee71b91cd7f1076c561c9706f0a13
                  signature:
                    key: 139e3940e64b5491
                    value: 420901f4dee78cf7132955e63443287765cdbe218b170545a61d10a319d9e7b5a3b66cb30f6ff566b5b73972e7e984d4a7465c5b416fb107a822ea7a32a53b0d
                receipt:
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  seq: 21
                  hash: 30c1070aeb21728bfcf86c4f80cb40bfcfaee71b91cd7f1076c561c9706f0a13
                  signature:
                    key: 139e3940e64b5491
                    value: 420901f4dee78cf7132955e63443287765cdbe218b170545a61d10a319d9e7b5a3b66cb30f6ff566b5b73972e7e984d4a7465c5b416fb107a822ea7a32a53b0d
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/games/{id}/results:
    get:
      tags: [results]
      operationId: get_results
      summary: Get each player's result
      description: |-
        Players who have left are listed too. Added chips, rulings and the last share of the sabacc pot all count, and so does what a ruling left `owed`. During a hand, what a player has staked is in the pots and not in their `chips_out`, but `place` leaves that hand out.

        CSV is UTF-8 with a byte order mark. Text that a spreadsheet would take for a formula, a number or a date gets a leading `'`.
      security:
      - {token: []}
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
        description: The game's id.
      responses:
        '200':
          description: 'Done. With `Accept: text/csv`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Results'}
              example:
                players:
                - player: p2
                  seat: 1
                  name: South
                  account: null
                  chips_in: 1000
                  chips_out: 1005
                  net: 5
                  hands: 1
                  hands_won: 1
                  place: 1
                  owed: 0
                - player: p1
                  seat: 0
                  name: North
                  account: null
                  chips_in: 1000
                  chips_out: 985
                  net: -15
                  hands: 1
                  hands_won: 0
                  place: 2
                  owed: 0
                hand_pot: 0
                sabacc_pot: 10
                starting_pot: 0
                unclaimed: 0
                out_of_play: 0
          x-other-content:
            text/csv:
              schema: {type: string}
              example: "player,seat,name,account,chips_in,chips_out,net,hands,hands_won,place,owed\r\n\
                p2,1,South,discord:81,1000,1010,10,1,1,1,0\r\n"
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '410': {$ref: '#/components/responses/Deleted'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/accounts:
    get:
      tags: [results]
      operationId: list_accounts
      summary: Get the leaderboard of an app key
      description: '`ruleset`, `metadata` and the times of creation choose which games count, as in the
        list of games. `played_after` and `played_before` choose a season, which may cut across a game.
        With any of these it reads every game that matches, so it is slower. With CSV, the `Link` header
        names the next page.'
      security:
      - {token: []}
      parameters:
      - name: ruleset
        in: query
        schema: {$ref: '#/components/schemas/RuleSetId'}
        description: A rule set's id.
      - name: created_after
        in: query
        schema: {type: string, format: date-time}
        description: From this time on. A date alone will do; with no zone it is UTC.
      - name: created_before
        in: query
        schema: {type: string, format: date-time}
        description: Up to, but not including, this time.
      - name: metadata
        in: query
        style: deepObject
        explode: true
        example: {}
        schema:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
        description: Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`.
      - name: played_after
        in: query
        schema: {type: string, format: date-time}
        description: Count only the hands and games that ended from this time on.
      - name: played_before
        in: query
        schema: {type: string, format: date-time}
        description: Count only those that ended before this time.
      - name: sort
        in: query
        schema:
          type: string
          enum: [net, games_won, points, hands_won]
          default: net
        description: What ranks the accounts, highest first.
      - name: min_games
        in: query
        schema: {type: integer, minimum: 0, maximum: 2147483647}
        description: Rank only the accounts with so many `games`.
      - name: after
        in: query
        schema: {type: string, maxLength: 2000}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        description: The most to put on one page.
      responses:
        '200':
          description: 'Done. With `Accept: text/csv`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AccountsPage'}
              example:
                accounts:
                - account: discord:81
                  games: 1
                  hands: 1
                  hands_won: 1
                  net: 10
                  owed: 0
                  rank: 1
                  name: South
                  games_won: 0
                  points: 0
                next: null
          x-other-content:
            text/csv:
              schema: {type: string}
              example: "account,games,hands,hands_won,net,owed,rank,name,games_won,points\r\ndiscord:81,1,1,1,10,0,1,South,0,0\r\
                \n"
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/accounts/{account}:
    get:
      tags: [results]
      operationId: get_account
      summary: Get one account's balance and record
      description: It takes the leaderboard's filters, and `rank` is its place there. `at_tables` is as
        of now, whatever the season. An account that no seat has or had is not found.
      security:
      - {token: []}
      parameters:
      - name: account
        in: path
        required: true
        schema: {type: string, pattern: '^[A-Za-z0-9_.:@+-]{1,128}$'}
        description: Your own id for the person.
      - name: ruleset
        in: query
        schema: {$ref: '#/components/schemas/RuleSetId'}
        description: A rule set's id.
      - name: created_after
        in: query
        schema: {type: string, format: date-time}
        description: From this time on. A date alone will do; with no zone it is UTC.
      - name: created_before
        in: query
        schema: {type: string, format: date-time}
        description: Up to, but not including, this time.
      - name: metadata
        in: query
        style: deepObject
        explode: true
        example: {}
        schema:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
        description: Labels that must all match, as `metadata.channel=42` or `metadata[channel]=42`.
      - name: played_after
        in: query
        schema: {type: string, format: date-time}
        description: Count only the hands and games that ended from this time on.
      - name: played_before
        in: query
        schema: {type: string, format: date-time}
        description: Count only those that ended before this time.
      - name: sort
        in: query
        schema:
          type: string
          enum: [net, games_won, points, hands_won]
          default: net
        description: What ranks the accounts, highest first.
      - name: min_games
        in: query
        schema: {type: integer, minimum: 0, maximum: 2147483647}
        description: Rank only the accounts with so many `games`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AccountPage'}
              example:
                account: discord:81
                games: 1
                hands: 1
                hands_won: 1
                net: 10
                owed: 0
                rank: 1
                name: South
                games_won: 0
                points: 0
                at_tables: 1010
                stats:
                  hands: 1
                  showdowns: 0
                  showdowns_won: 0
                  folds: 0
                  raises: 0
                  bomb_outs: 0
                  sabacc_pots: 0
                  time_outs: 0
                  named_hands: {}
                  chances:
                    showdowns: 1
                    showdowns_won: 0
                    folds: 1
                    raises: 1
                    bomb_outs: 0
                    sabacc_pots: 1
                    time_outs: 0
                    named_hands: 0
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    delete:
      tags: [results]
      operationId: erase_account
      summary: Erase a person
      description: |-
        It destroys the key that their account and names are stored under, and cannot be undone. Their seats then read as "Seat 2", they leave the leaderboard, and every game still verifies. It is refused while they are in a game or a tournament that has not ended.

        Keep the reply. The server then knows nothing of them, so a repeat finds no games.
      security:
      - {token: []}
      parameters:
      - name: account
        in: path
        required: true
        schema: {type: string, pattern: '^[A-Za-z0-9_.:@+-]{1,128}$'}
        description: Your own id for the person.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Erased'}
              example: {games: 12, still_in: []}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/accounts/{account}/hands:
    get:
      tags: [results]
      operationId: list_account_hands
      summary: List an account's hands, in all games
      description: Voided and withdrawn hands are left out, as are those of tournaments and of pruned
        games. An account that has never played has none.
      security:
      - {token: []}
      parameters:
      - name: account
        in: path
        required: true
        schema: {type: string, pattern: '^[A-Za-z0-9_.:@+-]{1,128}$'}
        description: Your own id for the person.
      - name: sort
        in: query
        schema: {type: string, enum: [net, -net]}
        description: '`net` puts the biggest wins first, and `-net` the biggest losses.'
      - name: showdown
        in: query
        schema: {type: boolean}
        description: Only the hands in which it did, or did not, reach a showdown.
      - name: after
        in: query
        schema: {type: string, maxLength: 2000}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AccountHandsPage'}
              example:
                hands:
                - game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  hand: 1
                  ended_at: '2026-05-04T20:15:07.000Z'
                  player: p2
                  net: 5
                  won: true
                next: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/disputes:
    get:
      tags: [results]
      operationId: list_all_disputes
      summary: List the disputes in all games of an app key
      security:
      - {token: []}
      parameters:
      - name: status
        in: query
        schema: {type: string, enum: [adjusted, dismissed, open]}
        description: Only those with this status.
      - name: after
        in: query
        schema: {type: string, maxLength: 2000}
        description: 'Where to go on from: the `next` of the page before.'
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 20}
        description: The most to put on one page.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/InboxPage'}
              example:
                disputes:
                - id: 1
                  hand: 1
                  status: open
                  party: p1
                  seat: 0
                  reason: I meant to call.
                  opened_at: '2026-05-04T20:15:08.000Z'
                  ruling: null
                  audit:
                    verdict: partly_verified
                    checks:
                      chain: passed
                      signatures: passed
                      shuffle: not_checked
                      rules: not_checked
                      chips: passed
                    findings: []
                    reasons:
                    - seq: 3
                      check: shuffle
                      message: Hand 1 has secrets that are not open to this viewer.
                    - seq: 3
                      check: rules
                      message: Hand 1 has secrets that are not open to this viewer.
                    game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                    hand: 1
                    first_seq: 1
                    last_seq: 19
                    scripted: false
                    hands:
                    - hand: 1
                      outcome: uncontested
                      winners: [1]
                      rule: POT-1
                      explanation: South wins, as all the others are out (POT-1).
                      seats:
                      - seat: 0
                        name: North
                        paid: 15
                        received: 0
                        net: -15
                        stack: 985
                      - seat: 1
                        name: South
                        paid: 25
                        received: 30
                        net: 5
                        stack: 1005
                    entropy: []
                    replaced_seeds: []
                    voided_hands: []
                    reclaimed_seats: []
                    seats:
                    - seat: 0
                      player: p1
                      name: North
                      public_key: null
                      set_on: null
                      signed: 0
                      unsigned: 2
                      by_server: 0
                    - seat: 1
                      player: p2
                      name: South
                      public_key: null
                      set_on: null
                      signed: 0
                      unsigned: 1
                      by_server: 0
                    counts:
                      events: 19
                      hands: 1
                      entropy: 0
                      replaced_seeds: 0
                      voided_hands: 0
                      reclaimed_seats: 0
                      seats: 2
                  seq: 15
                  evidence:
                    seq: 15
                    last_seq: 15
                    seat: 0
                    player: p1
                    display_name: North
                    sent_by: seat
                    reclaimed: false
                    played: {type: fold}
                    signed: false
                    at: '2026-05-04T20:15:07.000Z'
                    deadline: null
                    ms_to_spare: null
                    legal_actions:
                    - {type: fold, seen_seq: 14}
                    - {type: call, seen_seq: 14}
                    - {type: raise, to: 30, seen_seq: 14}
                    - {type: protect, card: demise, seen_seq: 14}
                    - {type: protect, card: 'coins:3', seen_seq: 14}
                    complete: true
                    history:
                    - {seq: 15, text: North folds.}
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                next: null
                open: 1
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/feed:
    get:
      tags: [feed]
      operationId: read_feed
      summary: Read, await or stream what happens in all your games
      description: |-
        It needs the app key or a staff token. There is an item for each command in any of the host's games. Following `cursor` misses none and repeats none, and each game's items come in order. Items are kept for eight days.

        With `Accept: text/event-stream` the reply does not end. Each `FeedItem` is an unnamed message whose id is its `cursor`. One named `problem` says why the stream is closing. Comment lines are heartbeats.
      security:
      - {token: []}
      parameters:
      - name: after
        in: query
        schema: {type: string, minLength: 1, maxLength: 64}
        description: A `cursor`, or `now` for the end. With none, it starts at the oldest item.
      - name: limit
        in: query
        schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
        description: The most to put on one page.
      - name: wait
        in: query
        schema: {type: integer, minimum: 0, maximum: 60, default: 0}
        description: If there is no item yet, wait so many seconds for one.
      - name: include
        in: query
        schema:
          type: string
          enum: [text, tournaments, 'text,tournaments', 'tournaments,text']
        description: With `text`, each item has its `history`. With `tournaments`, their own items come
          too, beside those of their tables.
      - name: Last-Event-ID
        in: header
        schema: {type: string}
        description: 'For a stream: the last id received. It overrides `after`.'
      responses:
        '200':
          description: 'Done. With `Accept: text/event-stream`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FeedPage'}
              example:
                items:
                - cursor: 3-5c1f0a9be27d4e68
                  game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
                  first_seq: 13
                  last_seq: 14
                  at: '2026-05-04T20:15:06.000Z'
                  events: [bet_raised, turn_started]
                  status: active
                  hand: 1
                  turn: 0
                  account: chat:81
                  deadline: null
                  metadata: {}
                cursor: 3-5c1f0a9be27d4e68
          x-other-content: {text/event-stream: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '410': {$ref: '#/components/responses/CursorExpired'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/webhooks:
    post:
      tags: [feed]
      operationId: create_webhook
      summary: Have the feed sent to a URL
      description: |-
        It needs the app key. Each new `FeedItem`, with its `history`, is posted as the `data` of `{"type": "game.updated", "timestamp", "data"}`, and signed by Standard Webhooks 1.0. It comes at least once, and in its game's order. Answer 2xx within 15 seconds, or 410 to get no more.

        After any other answer, even a redirect, the item is tried again in 2 seconds, then twice as late each time, up to an hour, or as `Retry-After` says. Other games go on, even if the call hangs. A 429 pauses all calls for 5 seconds, or with `Retry-After` for up to a minute. A server that crashes may send its latest few items again, each with the same `webhook-id`.

        The URL's address is checked at every connection, and is called directly, never through a proxy.

        A repeat with the same `Idempotency-Key` gives the same webhook and `secret` until it is deleted.
      security:
      - {token: []}
      parameters:
      - name: Idempotency-Key
        in: header
        schema: {type: string, minLength: 1, maxLength: 255}
        description: A random value. For 25 hours, a repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookRequest'}
            examples:
              Turns:
                value: {url: 'https://club.example/sabacc', events: [turn_started]}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewWebhook'}
              example:
                id: c4a7d2e9-61b0-4f3a-8d55-0e9b7a31f6c2
                url: https://club.example/sabacc
                events: [turn_started]
                created_at: '2026-05-04T20:15:00.000Z'
                status: active
                backlog: 0
                last_error: null
                last_error_at: null
                include: null
                secret: whsec_…
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/InvalidOrKeyReused'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
    get:
      tags: [feed]
      operationId: list_webhooks
      summary: List your webhooks, with each one's backlog and last error
      description: It needs the app key.
      security:
      - {token: []}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WebhookList'}
              example:
                webhooks:
                - id: c4a7d2e9-61b0-4f3a-8d55-0e9b7a31f6c2
                  url: https://club.example/sabacc
                  events: [turn_started]
                  created_at: '2026-05-04T20:15:00.000Z'
                  status: active
                  backlog: 0
                  last_error: null
                  last_error_at: null
                  include: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/webhooks/{webhook}/resume:
    post:
      tags: [feed]
      operationId: resume_webhook
      summary: Start a stopped webhook again
      description: It needs the app key. The webhook goes on from its place in the feed, with the same
        `secret`. The feed keeps an item for eight days, and `last_error` says so if older ones were missed.
        Resuming an `active` webhook changes nothing.
      security:
      - {token: []}
      parameters:
      - name: webhook
        in: path
        required: true
        schema: {type: string}
        description: The webhook's `id`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
              example:
                id: c4a7d2e9-61b0-4f3a-8d55-0e9b7a31f6c2
                url: https://club.example/sabacc
                events: [turn_started]
                created_at: '2026-05-04T20:15:00.000Z'
                status: active
                backlog: 0
                last_error: null
                last_error_at: null
                include: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/webhooks/{webhook}:
    delete:
      tags: [feed]
      operationId: delete_webhook
      summary: Delete a webhook
      description: It needs the app key. The reply is the webhook as it was.
      security:
      - {token: []}
      parameters:
      - name: webhook
        in: path
        required: true
        schema: {type: string}
        description: The webhook's `id`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
              example:
                id: c4a7d2e9-61b0-4f3a-8d55-0e9b7a31f6c2
                url: https://club.example/sabacc
                events: [turn_started]
                created_at: '2026-05-04T20:15:00.000Z'
                status: active
                backlog: 0
                last_error: null
                last_error_at: null
                include: null
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/rulesets:
    get:
      tags: [rules]
      operationId: list_rulesets
      summary: List the rule sets
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RuleSets'}
              example:
                rulesets:
                - id: standard
                  name: Standard Sabacc
                  summary: 'The West End Games rules of 1989, with poker blinds: three rounds to get near
                    23 or -23.'
                  version: 2
                  min_seats: 2
                  max_seats: 8
                - id: celebration
                  name: Celebration Sabacc
                  summary: 'The rules of the 2015 Celebration deck: totals are announced, and one round
                    decides.'
                  version: 2
                  min_seats: 2
                  max_seats: 8
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/rulesets/{ruleset}:
    get:
      tags: [rules]
      operationId: get_ruleset
      summary: Get a rule set's deck, options, presets and numbered rules
      parameters:
      - name: ruleset
        in: path
        required: true
        schema: {$ref: '#/components/schemas/RuleSetId'}
        description: A rule set's id.
      - name: options
        in: query
        schema: {type: string, maxLength: 2000, default: '{}'}
        description: A game's `options` as JSON, for the values that they give the cards.
      - name: preset
        in: query
        schema: {$ref: '#/components/schemas/PresetId'}
        description: A preset, on top of which `options` go.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RuleSetDetail'}
              example:
                id: standard
                name: Standard Sabacc
                summary: 'The West End Games rules of 1989, with poker blinds: three rounds to get near
                  23 or -23.'
                version: 2
                min_seats: 2
                max_seats: 8
                deck:
                - code: coins:1
                  name: the 1 of Coins
                  value: 1
                  suit: coins
                  copies: 1
                - code: coins:2
                  name: the 2 of Coins
                  value: 2
                  suit: coins
                  copies: 1
                options:
                  big_blind:
                    description: The big blind; 0 for a game without blinds.
                    default: 10
                    follows: null
                    type: integer
                    min: 0
                    max: 1000000000000
                    nullable: false
                  small_blind:
                    description: The small blind, at most the big one.
                    default: 5
                    follows: half the big blind
                    type: integer
                    min: 0
                    max: 1000000000000
                    nullable: false
                  sabacc_ante:
                    description: What each seat pays into the sabacc pot.
                    default: 5
                    follows: the small blind
                    type: integer
                    min: 0
                    max: 1000000000000
                    nullable: false
                  hand_ante:
                    description: What each seat pays into the hand pot.
                    default: 0
                    follows: null
                    type: integer
                    min: 0
                    max: 1000000000000
                    nullable: false
                  min_bet:
                    description: The smallest bet, and the smallest raise.
                    default: 10
                    follows: the big blind, or 1
                    type: integer
                    min: 1
                    max: 1000000000000
                    nullable: false
                  heads_up_dealer_small:
                    description: With two players, the dealer posts the small blind.
                    default: false
                    follows: null
                    type: boolean
                  field_size:
                    description: How many cards a seat may protect; null for any.
                    default: null
                    follows: null
                    type: integer
                    min: 0
                    max: 76
                    nullable: true
                  field_face_up:
                    description: Everyone sees protected cards.
                    default: false
                    follows: null
                    type: boolean
                  shift_trigger:
                    description: The roll that brings a shift.
                    default: even
                    follows: null
                    type: choice
                    choices: [even, six, doubles, one_or_two]
                  shift_cards:
                    description: The unprotected cards that a shift replaces.
                    default: one
                    follows: null
                    type: choice
                    choices: [one, all]
                  zero_bombs:
                    description: A total of 0 is a bomb-out.
                    default: true
                    follows: null
                    type: boolean
                  sign_tie:
                    description: The sign that wins at one distance.
                    default: negative
                    follows: null
                    type: choice
                    choices: [negative, positive, level, signed]
                  idiots_array:
                    description: An Idiot, a 2 and a 3 beat everything.
                    default: true
                    follows: null
                    type: boolean
                  bomb_fine:
                    description: What a bomb-out pays.
                    default: 10
                    follows: the big blind
                    type: fine
                    min: 0
                    max: 1000000000000
                    choices: [hand_pot, sabacc_pot]
                  call_fine:
                    description: What a caller who loses pays.
                    default: 10
                    follows: the big blind
                    type: fine
                    min: 0
                    max: 1000000000000
                    choices: [hand_pot, sabacc_pot]
                  tie_break:
                    description: How a tie is broken.
                    default: sudden_demise
                    follows: null
                    type: choice
                    choices: [sudden_demise, one_card, dice, two_cards, split, sabacc_pot]
                  all_tied_bomb:
                    description: Where a pot goes when every tied seat bombs out on its extra card.
                    default: split
                    follows: null
                    type: choice
                    choices: [split, sabacc_pot, next_best]
                  max_hand_size:
                    description: The most cards a seat may hold, its field included.
                    default: 8
                    follows: null
                    type: integer
                    min: 2
                    max: 76
                    nullable: false
                  star_value:
                    description: What the Star is worth.
                    default: -17
                    follows: null
                    type: choice
                    choices: [-17, -10]
                  fairy_empress:
                    description: Two Queens alone total -22.
                    default: false
                    follows: null
                    type: boolean
                  max_rounds:
                    description: The most rounds before the showdown.
                    default: 3
                    follows: null
                    type: integer
                    min: 1
                    max: 100
                    nullable: false
                  opening:
                    description: The steps before the first round.
                    default: [deal, betting]
                    follows: null
                    type: list
                    schema:
                      type: array
                      items: {type: string, enum: [deal, announce, betting, shift]}
                      maxItems: 6
                  round:
                    description: The steps of each round.
                    default: [drawing, betting, shift]
                    follows: null
                    type: list
                    schema:
                      type: array
                      items: {type: string, enum: [drawing, betting, shift, calling]}
                      maxItems: 6
                  call_from_round:
                    description: The first round in which the hand may be called; null for no calls.
                    default: 2
                    follows: null
                    type: integer
                    min: 1
                    max: 100
                    nullable: true
                  after_call:
                    description: The steps between a call and the showdown.
                    default: []
                    follows: null
                    type: list
                    schema:
                      type: array
                      items:
                        type: string
                        enum: [finish_drawing, last_trade, betting, shift]
                      maxItems: 6
                  plays:
                    description: The plays of a drawing turn, with their prices; null for the usual ones.
                    default: null
                    follows: null
                    type: structure
                    schema:
                      type: [object, 'null']
                      properties:
                        stand:
                          title: Price
                          description: Chips, or chips for each round, of which the last holds from then
                            on.
                          anyOf:
                          - {type: integer, minimum: 0, maximum: 1000000000000}
                          - type: array
                            items: {type: integer, minimum: 0, maximum: 1000000000000}
                            minItems: 1
                            maxItems: 100
                        draw:
                          title: Price
                          description: Chips, or chips for each round, of which the last holds from then
                            on.
                          anyOf:
                          - {type: integer, minimum: 0, maximum: 1000000000000}
                          - type: array
                            items: {type: integer, minimum: 0, maximum: 1000000000000}
                            minItems: 1
                            maxItems: 100
                        trade:
                          title: Price
                          description: Chips, or chips for each round, of which the last holds from then
                            on.
                          anyOf:
                          - {type: integer, minimum: 0, maximum: 1000000000000}
                          - type: array
                            items: {type: integer, minimum: 0, maximum: 1000000000000}
                            minItems: 1
                            maxItems: 100
                        discard:
                          title: Price
                          description: Chips, or chips for each round, of which the last holds from then
                            on.
                          anyOf:
                          - {type: integer, minimum: 0, maximum: 1000000000000}
                          - type: array
                            items: {type: integer, minimum: 0, maximum: 1000000000000}
                            minItems: 1
                            maxItems: 100
                        junk:
                          title: Price
                          description: Chips, or chips for each round, of which the last holds from then
                            on.
                          anyOf:
                          - {type: integer, minimum: 0, maximum: 1000000000000}
                          - type: array
                            items: {type: integer, minimum: 0, maximum: 1000000000000}
                            minItems: 1
                            maxItems: 100
                      additionalProperties: false
                    usual: {draw: 0, trade: 0}
                    replaces: []
                  shift_source:
                    description: 'Where a shift''s new cards come from: the draw pile, or the cards that
                      all seats lost.'
                    default: deck
                    follows: null
                    type: choice
                    choices: [deck, pool]
                  max_bet:
                    description: The largest bet, and the most that a raise adds.
                    default: null
                    follows: null
                    type: structure
                    schema:
                      anyOf:
                      - {type: integer, minimum: 0, maximum: 1000000000000}
                      - title: ShareOfPot
                        type: object
                        description: A fine that is a percentage, rounded up.
                        properties:
                          percent: {type: integer, minimum: 0, maximum: 100}
                          of: {type: string, enum: [hand_pot, sabacc_pot]}
                        required: [percent, of]
                        additionalProperties: false
                      - {type: 'null'}
                  max_raises:
                    description: The most raises in one betting round.
                    default: null
                    follows: null
                    type: integer
                    min: 0
                    max: 1000
                    nullable: true
                  bet_step:
                    description: Bets and raises go to multiples of this.
                    default: 1
                    follows: null
                    type: integer
                    min: 1
                    max: 1000000000000
                    nullable: false
                  all_in:
                    description: When a seat may play on with too few chips.
                    default: always
                    follows: null
                    type: choice
                    choices: [always, antes_too, bets_only, never]
                  fold_fee:
                    description: What a fold or a junk costs.
                    default: null
                    follows: null
                    type: structure
                    schema:
                      anyOf:
                      - title: FoldFee
                        type: object
                        description: What a fold or a junk costs, and the pot that gets it.
                        properties:
                          chips: {type: integer, minimum: 0, maximum: 1000000000000}
                          to: {type: string, enum: [hand_pot, sabacc_pot]}
                        required: [chips, to]
                        additionalProperties: false
                      - {type: 'null'}
                  sabacc_ante_when:
                    description: The hands in which the sabacc ante is paid.
                    default: every_hand
                    follows: null
                    type: choice
                    choices: [every_hand, pot_empty]
                  blind_rotation:
                    description: Whether the blinds follow the dealer, or reach every seat in turn.
                    default: dealer
                    follows: null
                    type: choice
                    choices: [dealer, in_turn]
                  game_ends:
                    description: What ends the game, if the host does not.
                    default: host
                    follows: null
                    type: choice
                    choices: [host, sabacc_pot_won, all_have_dealt, one_left]
                  ranking:
                    description: The named hands, best first (HOU-12); null for the rule set's own.
                    default: null
                    follows: null
                    type: structure
                    schema:
                      type: [array, 'null']
                      items:
                        anyOf:
                        - type: string
                          enum: [idiots_array, pure_sabacc, fairy_empress]
                        - title: NamedHand
                          type: object
                          description: A new hand, or a built-in one with some fields changed (HOU-12).
                          properties:
                            name:
                              type: string
                              minLength: 1
                              maxLength: 64
                              pattern: ^[a-z][a-z0-9]*(_[a-z0-9]+)*$
                              description: A built-in hand, or a new name.
                            title:
                              type: string
                              minLength: 1
                              maxLength: 64
                              description: What the hand is called in prose.
                            values:
                              type: array
                              items:
                                type: array
                                items: {type: integer, minimum: -100, maximum: 100}
                                minItems: 1
                                maxItems: 10
                              minItems: 1
                              maxItems: 50
                              description: Lists of signed values. The hand is any one list, or with `extras`
                                holds one.
                            extras: {type: boolean, description: The hand may hold other cards too.}
                            wins_pot:
                              type: boolean
                              description: Winning with this hand also takes the sabacc pot.
                            totals:
                              type: array
                              items: {type: integer, minimum: -100, maximum: 100}
                              minItems: 1
                              maxItems: 50
                              description: 'Classic: the totals that make the hand.'
                            counts_as:
                              type: integer
                              minimum: -23
                              maximum: 23
                              description: 'Classic: the total that the hand ranks as.'
                          required: [name]
                          additionalProperties: false
                      maxItems: 40
                    usual: [idiots_array, pure_sabacc]
                    replaces: [idiots_array, fairy_empress]
                  tie_order:
                    description: What decides between hands of one name (HOU-14).
                    default: []
                    follows: null
                    type: list
                    schema:
                      type: array
                      items:
                        anyOf:
                        - type: string
                          enum: [low_key, high_key, positive_total, more_cards, high_positive_sum, low_positive_sum,
                            high_positive_card, low_positive_card, high_size, one_suit]
                        - title: TieComparison
                          description: A comparison between hands of one name, with its settings (HOU-15).
                          type: object
                          properties:
                            by:
                              type: string
                              enum: [low_key, high_key, positive_total, more_cards, high_positive_sum,
                                low_positive_sum, high_positive_card, low_positive_card, high_size, one_suit,
                                suit]
                            only:
                              type: string
                              enum: [nulrhek]
                              description: Compare only such hands.
                            all:
                              type: boolean
                              description: Compare every card from the top, not just the first.
                            order:
                              type: array
                              items: {type: string, enum: [coins, flasks, sabres, staves]}
                              minItems: 1
                              maxItems: 4
                              description: 'For `suit`: every suit, best first.'
                          required: [by]
                          additionalProperties: false
                      maxItems: 20
                terms: {}
                actions: [fold, check, call, bet, raise, draw, trade, stand, protect, call_hand, pass,
                  discard, junk]
                rules:
                - id: TBL-1
                  text: Two to eight seats sit at a table, counted clockwise from 0. A seat's left is
                    the next number up, and the last seat's left is seat 0. Turns begin at the dealer's
                    left and travel leftward, passing over any seat that is not in the hand. The dealer
                    plays too.
                - id: TBL-2
                  text: Of the seats dealt in, the one with the lowest number deals the first hand. After
                    that the deal passes leftward, each time to the nearest seat that is dealt in.
                presets:
                - id: printable-deck
                  name: The printable deck's classic rules
                  ruleset: standard
                  source: The Rules of Sabacc, from HuntressGallery's printable deck
                  options:
                    big_blind: 0
                    bomb_fine: {percent: 100, of: hand_pot}
                    call_fine: {percent: 100, of: hand_pot}
                    max_hand_size: 76
                    hand_ante: 1
                    sabacc_ante: 1
                    sabacc_ante_when: pot_empty
                    fold_fee: {chips: 1, to: sabacc_pot}
                    opening: [deal, betting, shift]
                    round: [drawing, betting, shift, calling]
                    max_rounds: 100
                    call_from_round: 4
                    after_call: [betting, shift]
                    shift_trigger: one_or_two
                    shift_source: pool
                    field_size: 2
                    field_face_up: true
                    sign_tie: level
                    tie_break: one_card
                  differences: ['In the source, a player who protects a second card gives up that drawing
                      turn.']
                - id: legends
                  name: Legends
                  ruleset: standard
                  source: github.com/mikezupper/sabacc
                  options:
                    big_blind: 0
                    bomb_fine: {percent: 100, of: hand_pot}
                    call_fine: {percent: 100, of: hand_pot}
                    max_hand_size: 76
                    hand_ante: 100
                    sabacc_ante: 100
                    min_bet: 100
                    opening: [deal]
                    round: [betting, drawing, shift, calling]
                    max_rounds: 10
                    call_from_round: 1
                    after_call: [shift]
                    shift_trigger: doubles
                    shift_cards: all
                    sign_tie: positive
                    ranking:
                    - {name: idiots_array, extras: true}
                    - pure_sabacc
                    tie_break: two_cards
                    all_tied_bomb: next_best
                    all_in: bets_only
                  differences: ['In the source, a shift takes its cards from an endless deck.', 'The source
                      never reshuffles the discards, and sends odd chips to the sabacc pot.', 'The source
                      forces a call in the last round, and protects only on drawing turns.']
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/rules:
    post:
      tags: [rules]
      operationId: write_rule_sheet
      summary: Check house rules, and get their rule sheet
      description: 'With `Accept: text/plain` it is a page to print.'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RulesRequest'}
            examples:
              A preset, changed: {value: {preset: yarith-bespin, options: {hand_ante: 5}}}
      responses:
        '200':
          description: 'Done. With `Accept: text/plain`, the reply is of that type.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RuleSheet'}
              example:
                ruleset: kessel
                preset: null
                title: Kessel Sabacc, with house rules
                options: {starting_chips: 6, tokens_per_player: 0, token_choice: pick}
                sections:
                - id: aim
                  heading: The aim
                  paragraphs: ['Hold two cards of the same value, or as close as you can. The losers of
                      each round lose chips, and the last player with any wins.']
                  items: []
                  ordered: false
                - id: cards
                  heading: The cards
                  paragraphs: ['There are two decks of 22, sand and blood. Each has three of every value
                      from 1 to 6, three imposters and a sylop. Your hand is always one card of each deck.']
                  items: []
                  ordered: false
          x-other-content:
            text/plain:
              schema: {type: string}
              example: |
                Kessel Sabacc, with house rules
                ===============================

                The aim
                -------
                Hold two cards of the same value, or as close as you can. The losers of each
                round lose chips, and the last player with any wins.

                The cards
                ---------
                There are two decks of 22, sand and blood. Each has three of every value from 1
                to 6, three imposters and a sylop. Your hand is always one card of each deck.

                Before the game
                ---------------
                Two to four play. Each starts with a stock of 6 chips.

                How a round goes
                ----------------
                Play starts at the dealer's left and goes to the left. So does the deal.
                 1. Deal: Each player gets one card of each deck, face down. One more of each is
                    turned up to start that deck's discard pile.
                 2. Three turns: Everyone plays in each. A turn in which all stand is the last.
                 3. Showdown: Everyone shows. For each imposter, its owner rolls two dice and
                    picks one as its value. A single sylop then takes the value of the card
                    beside it.

                Your turn
                ---------
                Make one of these plays.
                  * Stand: Keep your cards as they are. It is free.
                  * Draw: Invest 1 chip from your stock. Take the top card of either deck or
                    either discard pile, and then discard one of your two cards of that deck,
                    face up.

                The hands, best first
                ---------------------
                 1. Pure Sabacc: Both sylops.
                    For example: the Sand Sylop and the Blood Sylop.
                 2. Sabacc: Two cards of one value. The lower pair wins.
                    For example: a Sand 2 and a Blood 2.
                 3. Any other hand: The smaller difference between the two cards wins, and then
                    the smaller sum.
                    For example: a Sand 3 and a Blood 5.

                Ties
                ----
                Tied players all win.

                Who wins
                --------
                The best hand takes back its own invested chips. Everyone else loses theirs, and
                is also taxed: 1 chip with a Sabacc, and otherwise the difference between their
                two cards. Taxes come from your stock, and lost chips leave the game.

                The end of the game
                -------------------
                A player whose stock is empty after a round is out. The last one in wins, and if
                nobody is left, the winners of the last round do.
        '400': {$ref: '#/components/responses/Malformed'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/verdicts:
    post:
      tags: [rules]
      operationId: give_verdict
      summary: Ask who wins, and why
      description: Where only more cards or dice could break a tie, all the tied hands are `winners`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VerdictRequest'}
            examples:
              Classic: {value: {hands: [['coins:7', star], [10, 13]]}}
              Kessel:
                value:
                  ruleset: kessel
                  hands:
                  - [6, 6]
                  - [1, 1]
                  tokens: [cook-the-books]
              Coruscant Shift:
                value:
                  ruleset: coruscant-shift
                  hands:
                  - ['square:5']
                  - ['circle:1', 'circle:3']
                  target: 5
                  suit: circle
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verdict'}
              example:
                hands:
                - {total: -10, name: total, bombed: false}
                - {total: 23, name: pure_sabacc, bombed: false}
                winners: [1]
                rule: CLS-4
                explanation: Hand 1 with a Pure Sabacc (23) beats hand 0 with a total of -10 (CLS-4).
                tie_break: null
        '400': {$ref: '#/components/responses/Malformed'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/odds:
    post:
      tags: [rules]
      operationId: give_odds
      summary: Get the exact chances of each choice of cards
      description: |-
        There is a choice for each play that the options allow and that stays in the hand. A `peek` is taken to end with the `keep` or `discard` that ranks best.

        The chances after a shift are null for a `peek`. They are null for a shift from a pool if `pooled` is not given, or if the hand could lose more than 128 different selections of values, which takes at least eight cards. Flexible Aces halve that limit, as do a first and a third list of `values` with `extras` in the `ranking`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OddsRequest'}
            examples:
              Classic: {value: {hand: [idiot, 2], seen: ['coins:3']}}
              Kessel: {value: {ruleset: kessel, hand: [3, 5], sand_discard: 5}}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Odds'}
              example:
                unseen: 73
                shift: {probability: 0.5, fraction: 1/2}
                choices:
                - play: {type: stand}
                  results:
                  - probability: 1.0
                    fraction: 1/1
                    name: total
                    totals:
                    - {probability: 1.0, fraction: 1/1, total: 2}
                  if_shifted:
                  - probability: 0.9794520547945206
                    fraction: 143/146
                    name: total
                    totals:
                    - {probability: 0.0136986301369863, fraction: 1/73, total: -17}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -15}
                  - probability: 0.02054794520547945
                    fraction: 3/146
                    name: bomb_out
                    totals: []
                  after_shift:
                  - probability: 0.9897260273972602
                    fraction: 289/292
                    name: total
                    totals:
                    - {probability: 0.00684931506849315, fraction: 1/146, total: -17}
                    - {probability: 0.0136986301369863, fraction: 1/73, total: -15}
                  - probability: 0.010273972602739725
                    fraction: 3/292
                    name: bomb_out
                    totals: []
                - play: {type: draw}
                  results:
                  - probability: 0.9315068493150684
                    fraction: 68/73
                    name: total
                    totals:
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -15}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -13}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -12}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -11}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -9}
                    - {probability: 0.0273972602739726, fraction: 2/73, total: -6}
                    - {probability: 0.0136986301369863, fraction: 1/73, total: 2}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 3}
                    - {probability: 0.0410958904109589, fraction: 3/73, total: 4}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 6}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 7}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 8}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 9}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 10}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 11}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 12}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 13}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 14}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 15}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 16}
                    - {probability: 0.0547945205479452, fraction: 4/73, total: 17}
                  - probability: 0.0410958904109589
                    fraction: 3/73
                    name: idiots_array
                    totals:
                    - {probability: 0.0410958904109589, fraction: 3/73, total: 5}
                  if_shifted:
                  - probability: 0.8612379502790461
                    fraction: 3395/3942
                    name: total
                    totals:
                    - {probability: 0.001141552511415525, fraction: 1/876, total: -22}
                    - probability: 0.0010147133434804667
                      fraction: 2/1971
                      total: -21
                  - probability: 0.10375443937087772
                    fraction: 409/3942
                    name: bomb_out
                    totals: []
                  - probability: 0.0197869101978691
                    fraction: 13/657
                    name: pure_sabacc
                    totals:
                    - {probability: 0.0015220700152207, fraction: 1/657, total: -23}
                    - {probability: 0.0182648401826484, fraction: 4/219, total: 23}
                  - probability: 0.015220700152207
                    fraction: 10/657
                    name: idiots_array
                    totals:
                    - {probability: 0.015220700152207, fraction: 10/657, total: 5}
                  after_shift:
                  - probability: 0.8963723997970573
                    fraction: 7067/7884
                    name: total
                    totals:
                    - probability: 0.0005707762557077625
                      fraction: 1/1752
                      total: -22
                    - probability: 0.0005073566717402334
                      fraction: 1/1971
                      total: -21
                  - probability: 0.06557584982242516
                    fraction: 517/7884
                    name: bomb_out
                    totals: []
                  - probability: 0.02815829528158295
                    fraction: 37/1314
                    name: idiots_array
                    totals:
                    - {probability: 0.02815829528158295, fraction: 37/1314, total: 5}
                  - probability: 0.00989345509893455
                    fraction: 13/1314
                    name: pure_sabacc
                    totals:
                    - {probability: 0.00076103500761035, fraction: 1/1314, total: -23}
                    - {probability: 0.0091324200913242, fraction: 2/219, total: 23}
        '400': {$ref: '#/components/responses/Malformed'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /v1/settlements:
    post:
      tags: [rules]
      operationId: settle_hand
      summary: Settle a hand that was played with real cards
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SettlementRequest'}
            examples:
              A bomb-out:
                value:
                  sabacc_pot: 40
                  seats:
                  - {name: North, cards: [10, 13], stake: 50, stack: 450}
                  - {name: South, cards: [15, 14], stake: 50, stack: 200}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Settlement'}
              example:
                settled: true
                tie_break: null
                winners: [0]
                rule: CLS-4
                explanation: North with a Pure Sabacc (23) beats South with a bomb-out (29) (CLS-4).
                hands:
                - seat: 1
                  cards: ['coins:15', 'coins:14']
                  name: bomb_out
                  total: 29
                - seat: 0
                  cards: ['coins:10', 'coins:13']
                  name: pure_sabacc
                  total: 23
                payments:
                - seat: 0
                  chips: 100
                  kind: pot_won
                  from: hand_pot
                  to: stack
                  rule: CLS-4
                  text: North takes 100 from the hand pot (CLS-4).
                - seat: 1
                  chips: 10
                  kind: fine_paid
                  from: stack
                  to: sabacc_pot
                  rule: CLS-20
                  text: South is fined 10 for bombing out (CLS-20).
                - seat: 0
                  chips: 50
                  kind: sabacc_pot_won
                  from: sabacc_pot
                  to: stack
                  rule: CLS-21
                  text: North takes 50 from the sabacc pot (CLS-21).
                stacks: [600, 190]
                sabacc_pot: 0
        '400': {$ref: '#/components/responses/Malformed'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /healthz:
    get:
      tags: [server]
      operationId: check_health
      summary: Ask whether the process is up
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              example: {status: ok}
        default: {$ref: '#/components/responses/OtherProblem'}
  /readyz:
    get:
      tags: [server]
      operationId: check_readiness
      summary: Ask whether the database takes writes
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              example: {status: ready}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /metrics:
    get:
      tags: [server]
      operationId: get_metrics
      summary: Get Prometheus metrics
      description: It answers the server's own machine and the operator's `SABACC_METRICS_NETWORKS`, and
        never through a proxy.
      responses:
        '200':
          description: Done.
          content: {text/plain: {schema: {type: string}}}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /openapi.yaml:
    get:
      tags: [server]
      operationId: get_specification
      summary: Get this description
      responses:
        '200':
          description: Done.
          content:
            application/yaml: {schema: {type: object, additionalProperties: true}}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /docs:
    get:
      tags: [server]
      operationId: get_reference
      summary: Read this description in a browser
      responses:
        '200':
          description: Done.
          content: {text/html: {schema: {type: string}}}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /:
    get:
      tags: [server]
      operationId: get_page
      summary: Open the replayer, audit desk and practice table
      responses:
        '200':
          description: Done.
          content: {text/html: {schema: {type: string}}}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
  /verify.html:
    get:
      tags: [server]
      operationId: get_verifier
      summary: Open the verifier that runs in a browser
      description: It is one file, which also works from disk with no network. A served copy is only as
        honest as the server that gave it.
      responses:
        '200':
          description: Done.
          content: {text/html: {schema: {type: string}}}
        '429': {$ref: '#/components/responses/RateLimited'}
        default: {$ref: '#/components/responses/OtherProblem'}
components:
  responses:
    Conflict:
      description: '`conflict`: Read `detail`. The game may be paused or over, or the seat taken.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {conflict: {$ref: '#/components/examples/conflict'}}
    CursorExpired:
      description: '`cursor_expired`: Take a new cursor with `after=now`, and only then list your games
        again.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {cursor_expired: {$ref: '#/components/examples/cursor_expired'}}
    CursorExpiredOrDeleted:
      description: |-
        `cursor_expired`: Take a new cursor with `after=now`, and only then list your games again.

        `deleted`: Stop asking. Keep the `receipt`, which shows that an export is whole.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            cursor_expired: {$ref: '#/components/examples/cursor_expired'}
            deleted: {$ref: '#/components/examples/deleted'}
    Deleted:
      description: '`deleted`: Stop asking. Keep the `receipt`, which shows that an export is whole.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {deleted: {$ref: '#/components/examples/deleted'}}
    Forbidden:
      description: '`forbidden`: Use the token of someone who may do this.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {forbidden: {$ref: '#/components/examples/forbidden'}}
    ForbiddenOrUnsigned:
      description: |-
        `forbidden`: Use the token of someone who may do this.

        `unsigned`: The seat has a key, so sign the action, from a newer view than the last.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            forbidden: {$ref: '#/components/examples/forbidden'}
            unsigned: {$ref: '#/components/examples/unsigned'}
    Invalid:
      description: '`invalid`: Mend the `field` that it names.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {invalid: {$ref: '#/components/examples/invalid'}}
    InvalidOrIllegalAction:
      description: |-
        `invalid`: Mend the `field` that it names.

        `illegal_action`: Play one of its `legal_actions`.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            invalid: {$ref: '#/components/examples/invalid'}
            illegal_action: {$ref: '#/components/examples/illegal_action'}
    InvalidOrIllegalActionOrKeyReused:
      description: |-
        `invalid`: Mend the `field` that it names.

        `illegal_action`: Play one of its `legal_actions`.

        `key_reused`: Use a new `Idempotency-Key` for a new request.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            invalid: {$ref: '#/components/examples/invalid'}
            illegal_action: {$ref: '#/components/examples/illegal_action'}
            key_reused: {$ref: '#/components/examples/key_reused'}
    InvalidOrKeyReused:
      description: |-
        `invalid`: Mend the `field` that it names.

        `key_reused`: Use a new `Idempotency-Key` for a new request.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            invalid: {$ref: '#/components/examples/invalid'}
            key_reused: {$ref: '#/components/examples/key_reused'}
    Malformed:
      description: '`malformed`: Send JSON.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {malformed: {$ref: '#/components/examples/malformed'}}
    NotFound:
      description: '`not_found`: Check the path. Another game''s token or another host''s key finds no
        game.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {not_found: {$ref: '#/components/examples/not_found'}}
    NotYourTurnOrStaleOrConflict:
      description: |-
        `not_your_turn`: Wait for your turn.

        `stale`: Get the view again.

        `conflict`: Read `detail`. The game may be paused or over, or the seat taken.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            not_your_turn: {$ref: '#/components/examples/not_your_turn'}
            stale: {$ref: '#/components/examples/stale'}
            conflict: {$ref: '#/components/examples/conflict'}
    RateLimited:
      description: '`rate_limited`: Wait, and retry with the same `Idempotency-Key`.'
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {rate_limited: {$ref: '#/components/examples/rate_limited'}}
    StaleOrConflict:
      description: |-
        `stale`: Get the view again.

        `conflict`: Read `detail`. The game may be paused or over, or the seat taken.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples:
            stale: {$ref: '#/components/examples/stale'}
            conflict: {$ref: '#/components/examples/conflict'}
    TooLarge:
      description: '`too_large`: Send less. `detail` says what was too large.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {too_large: {$ref: '#/components/examples/too_large'}}
    Unauthorized:
      description: '`unauthorized`: Get a new token or join code from the host.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {unauthorized: {$ref: '#/components/examples/unauthorized'}}
    Unavailable:
      description: '`unavailable`: Wait, and retry with the same `Idempotency-Key`.'
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/ProblemDetails'}
          examples: {unavailable: {$ref: '#/components/examples/unavailable'}}
    OtherProblem:
      description: Any other problem, such as `method_not_allowed`, or `too_large` for overlong headers.
        For `internal`, give the operator the reply's `X-Request-Id`.
      content:
        application/problem+json: {schema: {$ref: '#/components/schemas/ProblemDetails'}}
  schemas:
    AccountHand:
      type: object
      properties:
        game: {type: string}
        hand: {type: integer}
        ended_at: {type: string}
        player: {type: string}
        net: {type: integer}
        won: {type: boolean}
      required: [game, hand, ended_at, player, net, won]
    AccountHandsPage:
      type: object
      description: Newest first, unless sorted. For more, pass `next` as `after`; it is null at the end.
      properties:
        hands: {type: array, items: {$ref: '#/components/schemas/AccountHand'}}
        next: {type: [string, 'null']}
      required: [hands, next]
    AccountPage:
      type: object
      description: An account's row of the leaderboard, with its chips in play and its statistics.
      properties:
        account: {type: string}
        games:
          type: integer
          description: The games that have dealt it a hand, and its tournaments.
        hands: {type: integer}
        hands_won: {type: integer}
        net:
          type: integer
          description: It includes `owed`, and no tournament's chips.
        owed:
          type: integer
          description: What rulings left owed to it, less what they left it owing.
        rank:
          type: [integer, 'null']
          description: By `sort`, as in 1, 2, 2, 4. Null if the leaderboard leaves it out.
        name:
          type: [string, 'null']
          description: The name of its latest seat, if it was given one.
        games_won:
          type: integer
          description: Its first places in ended games, shared ones included.
        points:
          type: integer
          description: What its places in tournaments earned.
        at_tables:
          type: integer
          description: Its chips in games that have not ended, with those staked in a hand and those that
            wait to be added. A tournament's chips are left out.
        stats: {$ref: '#/components/schemas/Stats'}
      required: [account, games, hands, hands_won, net, owed, rank, name, games_won, points, at_tables,
        stats]
    AccountRow:
      type: object
      description: The sums of an account's results. A hand counts once it has ended.
      properties:
        account: {type: string}
        games:
          type: integer
          description: The games that have dealt it a hand, and its tournaments.
        hands: {type: integer}
        hands_won: {type: integer}
        net:
          type: integer
          description: It includes `owed`, and no tournament's chips.
        owed:
          type: integer
          description: What rulings left owed to it, less what they left it owing.
        rank:
          type: [integer, 'null']
          description: By `sort`, as in 1, 2, 2, 4. Null if the leaderboard leaves it out.
        name:
          type: [string, 'null']
          description: The name of its latest seat, if it was given one.
        games_won:
          type: integer
          description: Its first places in ended games, shared ones included.
        points:
          type: integer
          description: What its places in tournaments earned.
      required: [account, games, hands, hands_won, net, owed, rank, name, games_won, points]
    AccountSetData:
      type: object
      properties:
        holder: {type: string}
        ciphertext: {type: [string, 'null']}
      required: [holder, ciphertext]
    AccountSetEvent:
      description: |-
        The host links a player, or whoever claims an invitation, to an account, or to none.

        Only the server that wrote `ciphertext` can read it, and it shows the account only to the host.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [account_set]}
          data: {$ref: '#/components/schemas/AccountSetData'}
        required: [type, data]
    AccountsPage:
      type: object
      description: In order of `rank`. For more, pass `next` as `after`; it is null on the last page.
      properties:
        accounts: {type: array, items: {$ref: '#/components/schemas/AccountRow'}}
        next: {type: [string, 'null']}
      required: [accounts, next]
    Acted:
      type: object
      description: The game after a command, the events that it appended, and the receipt for them.
      properties:
        game: {$ref: '#/components/schemas/View'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
        history:
          type: array
          items: {$ref: '#/components/schemas/Line'}
          description: 'With `include=text`: a line for each of `events`.'
      required: [game, events, receipt]
    Action:
      description: What a seat or the host asks of a game. Its `type` says which fields it has.
      oneOf:
      - {$ref: '#/components/schemas/FoldAction'}
      - {$ref: '#/components/schemas/CheckAction'}
      - {$ref: '#/components/schemas/CallAction'}
      - {$ref: '#/components/schemas/BetAction'}
      - {$ref: '#/components/schemas/RaiseAction'}
      - {$ref: '#/components/schemas/DrawAction'}
      - {$ref: '#/components/schemas/TradeAction'}
      - {$ref: '#/components/schemas/StandAction'}
      - {$ref: '#/components/schemas/ProtectAction'}
      - {$ref: '#/components/schemas/CallHandAction'}
      - {$ref: '#/components/schemas/PassAction'}
      - {$ref: '#/components/schemas/DiscardAction'}
      - {$ref: '#/components/schemas/JunkAction'}
      - {$ref: '#/components/schemas/DealAction'}
      - {$ref: '#/components/schemas/EntropyAction'}
      - {$ref: '#/components/schemas/SetKeyAction'}
      - {$ref: '#/components/schemas/SitOutAction'}
      - {$ref: '#/components/schemas/SitInAction'}
      - {$ref: '#/components/schemas/LeaveAction'}
      - {$ref: '#/components/schemas/AddChipsAction'}
      - {$ref: '#/components/schemas/RemovePlayerAction'}
      - {$ref: '#/components/schemas/PauseAction'}
      - {$ref: '#/components/schemas/ResumeAction'}
      - {$ref: '#/components/schemas/VoidHandAction'}
      - {$ref: '#/components/schemas/DiscloseAction'}
      - {$ref: '#/components/schemas/EndGameAction'}
      - {$ref: '#/components/schemas/SetMetadataAction'}
      - {$ref: '#/components/schemas/ChangeOptionsAction'}
      - {$ref: '#/components/schemas/ReportHandAction'}
      - {$ref: '#/components/schemas/ReportStacksAction'}
      - {$ref: '#/components/schemas/WithdrawReportAction'}
      - {$ref: '#/components/schemas/SetAccountAction'}
      - {$ref: '#/components/schemas/GainAction'}
      - {$ref: '#/components/schemas/SwapAction'}
      - {$ref: '#/components/schemas/TakeAction'}
      - {$ref: '#/components/schemas/PeekAction'}
      - {$ref: '#/components/schemas/KeepAction'}
      - {$ref: '#/components/schemas/SelectAction'}
      - {$ref: '#/components/schemas/ImproveAction'}
      - {$ref: '#/components/schemas/PickTokenAction'}
      - {$ref: '#/components/schemas/PlayTokenAction'}
      - {$ref: '#/components/schemas/PickDieAction'}
      discriminator:
        propertyName: type
        mapping:
          fold: '#/components/schemas/FoldAction'
          check: '#/components/schemas/CheckAction'
          call: '#/components/schemas/CallAction'
          bet: '#/components/schemas/BetAction'
          raise: '#/components/schemas/RaiseAction'
          draw: '#/components/schemas/DrawAction'
          trade: '#/components/schemas/TradeAction'
          stand: '#/components/schemas/StandAction'
          protect: '#/components/schemas/ProtectAction'
          call_hand: '#/components/schemas/CallHandAction'
          pass: '#/components/schemas/PassAction'
          discard: '#/components/schemas/DiscardAction'
          junk: '#/components/schemas/JunkAction'
          deal: '#/components/schemas/DealAction'
          entropy: '#/components/schemas/EntropyAction'
          set_key: '#/components/schemas/SetKeyAction'
          sit_out: '#/components/schemas/SitOutAction'
          sit_in: '#/components/schemas/SitInAction'
          leave: '#/components/schemas/LeaveAction'
          add_chips: '#/components/schemas/AddChipsAction'
          remove_player: '#/components/schemas/RemovePlayerAction'
          pause: '#/components/schemas/PauseAction'
          resume: '#/components/schemas/ResumeAction'
          void_hand: '#/components/schemas/VoidHandAction'
          disclose: '#/components/schemas/DiscloseAction'
          end_game: '#/components/schemas/EndGameAction'
          set_metadata: '#/components/schemas/SetMetadataAction'
          change_options: '#/components/schemas/ChangeOptionsAction'
          report_hand: '#/components/schemas/ReportHandAction'
          report_stacks: '#/components/schemas/ReportStacksAction'
          withdraw_report: '#/components/schemas/WithdrawReportAction'
          set_account: '#/components/schemas/SetAccountAction'
          gain: '#/components/schemas/GainAction'
          swap: '#/components/schemas/SwapAction'
          take: '#/components/schemas/TakeAction'
          peek: '#/components/schemas/PeekAction'
          keep: '#/components/schemas/KeepAction'
          select: '#/components/schemas/SelectAction'
          improve: '#/components/schemas/ImproveAction'
          pick_token: '#/components/schemas/PickTokenAction'
          play_token: '#/components/schemas/PlayTokenAction'
          pick_die: '#/components/schemas/PickDieAction'
    ActionSignedData:
      type: object
      properties:
        seat: {type: integer}
        seen_seq: {type: integer}
        commit: {type: string}
        signature: {type: string}
      required: [seat, seen_seq, commit, signature]
    ActionSignedEvent:
      description: The seat's proof of this append's command. The salt is secret, or it could name a card.
        A secret's `value` has `salt`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [action_signed]}
          data: {$ref: '#/components/schemas/ActionSignedData'}
        required: [type, data]
    AddChipsAction:
      type: object
      description: Add to a seat's stack, after the hand in play if there is one. Sent by the host, in
        every rule set.
      properties:
        type: {type: string, enum: [add_chips]}
        seat: {type: [integer, 'null'], minimum: 0, maximum: 7}
        player:
          type: [string, 'null']
          minLength: 1
          maxLength: 20
          description: A seated player's id, such as `p3`. Give this, `seat`, or both if they must agree.
        chips: {type: integer, minimum: 1, maximum: 1000000000000}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, chips]
      additionalProperties: false
    Advance:
      type: object
      description: 'Who goes on, by stack: so many `per_table`, or so many `overall`. Give one.'
      properties:
        per_table: {type: [integer, 'null'], minimum: 1, maximum: 7}
        overall: {type: [integer, 'null'], minimum: 1, maximum: 1000}
      additionalProperties: false
    Bearer:
      type: object
      description: Whom a token stands for. An app key and its staff reach all its games, so name none.
      properties:
        role:
          type: string
          enum: [entrant, host, referee, seat, spectator, viewer]
        game: {type: [string, 'null']}
        hand:
          type: integer
          description: 'Only for a share: the one hand that it reads.'
        tournament: {type: string, description: Only for a tournament's token.}
      required: [role, game]
    BetAction:
      type: object
      description: Open the betting. `to` is the seat's total for this round. Sent by a seat, in `standard`,
        `celebration`, `hyperspace`, `mobile`, `corellian-spike`, `black-spire`, `coruscant-shift`, `centran`.
      properties:
        type: {type: string, enum: [bet]}
        to: {type: integer, minimum: 0, maximum: 1000000000000000}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, to]
      additionalProperties: false
    BetCalledData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    BetCalledEvent:
      description: A seat matches the bet, or as much of it as it can.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [bet_called]}
          data: {$ref: '#/components/schemas/BetCalledData'}
        required: [type, data]
    BetMadeData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        to: {type: integer}
      required: [seat, chips, to]
    BetMadeEvent:
      description: A seat opens the betting. `to` is its total for the round.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [bet_made]}
          data: {$ref: '#/components/schemas/BetMadeData'}
        required: [type, data]
    BetRaisedData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        to: {type: integer}
      required: [seat, chips, to]
    BetRaisedEvent:
      description: A seat raises by adding `chips`. `to` is its total for the round.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [bet_raised]}
          data: {$ref: '#/components/schemas/BetRaisedData'}
        required: [type, data]
    BetReturnedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    BetReturnedEvent:
      description: The part of a stake that nobody matched goes back.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [bet_returned]}
          data: {$ref: '#/components/schemas/BetReturnedData'}
        required: [type, data]
    BlindCardDrawnData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat, card]
    BlindCardDrawnEvent:
      description: A tied seat turns up the top card of the draw pile, and discards it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [blind_card_drawn]}
          data: {$ref: '#/components/schemas/BlindCardDrawnData'}
        required: [type, data]
    BlindMissedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    BlindMissedEvent:
      description: The blinds pass a player who is sitting out, and who owes a big blind when next dealt
        in.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [blind_missed]}
          data: {$ref: '#/components/schemas/BlindMissedData'}
        required: [type, data]
    BlindPostedData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        blind: {type: string, enum: [big, small]}
        amount: {type: integer}
      required: [seat, chips, blind, amount]
    BlindPostedEvent:
      description: A seat posts a blind of `amount`, or all that it has if that is less.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [blind_posted]}
          data: {$ref: '#/components/schemas/BlindPostedData'}
        required: [type, data]
    CallAction:
      type: object
      description: Match the bet, or go all in for less. Sent by a seat, in `standard`, `celebration`,
        `hyperspace`, `mobile`, `corellian-spike`, `black-spire`, `coruscant-shift`, `centran`.
      properties:
        type: {type: string, enum: [call]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    CallHandAction:
      type: object
      description: Call the hand, to bring on the showdown. Sent by a seat, in `standard`, `celebration`,
        `hyperspace`, `mobile`, `centran`.
      properties:
        type: {type: string, enum: [call_hand]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    CallPrice:
      type: object
      description: A call of `to_call` can win `pot`, so it pays if it wins more often than `break_even`.
      properties:
        to_call: {type: integer}
        pot: {type: integer}
        break_even: {type: number}
      required: [to_call, pot, break_even]
    Card:
      type: object
      properties:
        code: {type: string}
        name: {type: string}
        value: {type: [integer, 'null']}
        suit: {type: [string, 'null']}
        copies: {type: integer}
      required: [code, name, value, suit, copies]
    CardCostPaidData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        cause:
          type: string
          enum: [discard, draw, gain, peek, swap, take, trade]
      required: [seat, chips, cause]
    CardCostPaidEvent:
      description: A seat pays the main pot for a play. This is no part of its stake.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_cost_paid]}
          data: {$ref: '#/components/schemas/CardCostPaidData'}
        required: [type, data]
    CardDealtUpData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat, card]
    CardDealtUpEvent:
      description: A seat is dealt the top card of the draw pile face up, into its `field`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_dealt_up]}
          data: {$ref: '#/components/schemas/CardDealtUpData'}
        required: [type, data]
    CardDrawnData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    CardDrawnEvent:
      description: A seat takes the top card of the draw pile. A secret's `value` has `card`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_drawn]}
          data: {$ref: '#/components/schemas/CardDrawnData'}
        required: [type, data]
    CardKeptData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    CardKeptEvent:
      description: After a peek, a seat keeps the new card and discards none.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_kept]}
          data: {$ref: '#/components/schemas/CardKeptData'}
        required: [type, data]
    CardPlacedUpData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat, card]
    CardPlacedUpEvent:
      description: The card that a seat has just got goes face up, in place of the one that it gave up.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_placed_up]}
          data: {$ref: '#/components/schemas/CardPlacedUpData'}
        required: [type, data]
    CardProtectedData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat]
    CardProtectedEvent:
      description: 'A card goes into the interference field: face up as `card`, or face down as a secret.
        A secret''s `value` has `card`.'
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_protected]}
          data: {$ref: '#/components/schemas/CardProtectedData'}
        required: [type, data]
    CardTurnedUpData:
      type: object
      properties: {card: {type: string}}
      required: [card]
    CardTurnedUpEvent:
      description: The top card of the draw pile goes face up on the discards.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [card_turned_up]}
          data: {$ref: '#/components/schemas/CardTurnedUpData'}
        required: [type, data]
    CardsDealtData:
      type: object
      properties:
        seat: {type: integer}
        pile: {type: string}
        count: {type: integer}
      required: [seat, pile, count]
    CardsDealtEvent:
      description: A seat is dealt cards face down. A secret's `value` has `cards`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [cards_dealt]}
          data: {$ref: '#/components/schemas/CardsDealtData'}
        required: [type, data]
    CardsDiscardedData:
      type: object
      properties:
        seat: {type: integer}
        count: {type: integer}
        cause: {type: string}
        picked: {type: boolean}
        pile: {type: string}
      required: [seat, count, cause]
    CardsDiscardedEvent:
      description: |-
        A seat gives up cards face down; `picked` if chance chose the card.

        They go to the discards, unless another `pile` is named. A secret's `value` has `cards` or `positions`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [cards_discarded]}
          data: {$ref: '#/components/schemas/CardsDiscardedData'}
        required: [type, data]
    CardsLaidDownData:
      type: object
      properties:
        seat: {type: integer}
        cards: {type: array, items: {type: string}}
        cause: {type: string, enum: [discard, gain, junk, shift, swap]}
        face_up: {type: array, items: {type: string}}
      required: [seat, cards, cause]
    CardsLaidDownEvent:
      description: |-
        A seat discards face up, so that the last of `cards` is on top.

        Junked cards are in random order, and shifted ones in the deck's published order. `face_up` lists those of the cards that lay face up in the hand.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [cards_laid_down]}
          data: {$ref: '#/components/schemas/CardsLaidDownData'}
        required: [type, data]
    CardsSelectedData:
      type: object
      properties: {seat: {type: integer}, count: {type: integer}}
      required: [seat, count]
    CardsSelectedEvent:
      description: A seat moves cards, face down, to its selection, which a view shows as its `field`.
        A secret's `value` has `cards` or `positions`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [cards_selected]}
          data: {$ref: '#/components/schemas/CardsSelectedData'}
        required: [type, data]
    CardsShownData:
      type: object
      properties:
        seat: {type: integer}
        cards: {type: array, items: {type: string}}
        field: {type: array, items: {type: string}}
        name: {type: [string, 'null']}
        total: {type: [integer, 'null']}
      required: [seat, cards, field, name, total]
    CardsShownEvent:
      description: A seat turns its cards face up. They have no `name` or `total` while one awaits a value.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [cards_shown]}
          data: {$ref: '#/components/schemas/CardsShownData'}
        required: [type, data]
    Chance:
      type: object
      description: '`fraction` is exact and in lowest terms, such as "2/37". `probability` is from 0 to
        1.'
      properties: {probability: {type: number}, fraction: {type: string}}
      required: [probability, fraction]
    Chances:
      type: object
      description: The hands in which each count of the same name could have risen.
      properties:
        showdowns:
          type: integer
          description: All hands but those reported only as stacks.
        showdowns_won: {type: integer, description: Its showdowns.}
        folds:
          type: integer
          description: Hands with betting, or in which a player may junk.
        raises:
          type: integer
          description: Hands with betting that the server dealt.
        bomb_outs:
          type: integer
          description: Its showdowns under rules in which a hand can bomb out.
        sabacc_pots:
          type: integer
          description: Hands with a sabacc pot that it could win.
        time_outs: {type: integer, description: Hands with a turn clock.}
        named_hands: {type: integer, description: Its showdowns.}
      required: [showdowns, showdowns_won, folds, raises, bomb_outs, sabacc_pots, time_outs, named_hands]
    ChangeOptionsAction:
      type: object
      description: Change these options from the next deal on. Any others keep their values, or follow.
        Sent by the host, in every rule set.
      properties:
        type: {type: string, enum: [change_options]}
        options: {$ref: '#/components/schemas/Options'}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, options]
      additionalProperties: false
    CheckAction:
      type: object
      description: Stay in without adding chips. Sent by a seat, in `standard`, `celebration`, `hyperspace`,
        `mobile`, `corellian-spike`, `black-spire`, `coruscant-shift`, `centran`.
      properties:
        type: {type: string, enum: [check]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    Checks:
      type: object
      description: A check has `passed` only if it could be made on everything in scope.
      properties:
        chain: {type: string, enum: [failed, not_checked, passed]}
        signatures: {type: string, enum: [failed, not_checked, passed]}
        shuffle: {type: string, enum: [failed, not_checked, passed]}
        rules: {type: string, enum: [failed, not_checked, passed]}
        chips: {type: string, enum: [failed, not_checked, passed]}
      required: [chain, signatures, shuffle, rules, chips]
    ChipAccount:
      type: object
      description: '`entered` and `handed_out` add up to all the rest.'
      properties:
        entered: {type: integer, description: One starting stack for each entry.}
        handed_out:
          type: integer
          description: The new stacks of rounds that reset the chips.
        in_play: {type: integer}
        cut: {type: integer, description: Held by those who missed a cut.}
        withdrew: {type: integer, description: Held by those who withdrew.}
        knocked_out:
          type: integer
          description: Held by those who had too few for the next hand.
        handed_in: {type: integer, description: The stacks that a reset replaced.}
        spent:
          type: integer
          description: Taken off the tables by the rules, as in Kessel.
      required: [entered, handed_out, in_play, cut, withdrew, knocked_out, handed_in, spent]
    ChipEmbezzledData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        victim: {type: integer}
      required: [seat, chips, victim]
    ChipEmbezzledEvent:
      description: One of the invested chips of `victim` becomes one of those of `seat`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [chip_embezzled]}
          data: {$ref: '#/components/schemas/ChipEmbezzledData'}
        required: [type, data]
    ChipInvestedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    ChipInvestedEvent:
      description: A seat invests a chip from its stock, to draw.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [chip_invested]}
          data: {$ref: '#/components/schemas/ChipInvestedData'}
        required: [type, data]
    ChipsAddedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    ChipsAddedEvent:
      description: Chips come to the table.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [chips_added]}
          data: {$ref: '#/components/schemas/ChipsAddedData'}
        required: [type, data]
    ChipsRequestedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    ChipsRequestedEvent:
      description: The host adds chips to a seat, to arrive when the live hand ends.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [chips_requested]}
          data: {$ref: '#/components/schemas/ChipsRequestedData'}
        required: [type, data]
    Choice:
      type: object
      description: One play that the seat had. Both figures are estimates.
      properties:
        play: {$ref: '#/components/schemas/Action'}
        win_chance:
          type: number
          description: Of taking the main pot, alone or shared, if everyone still in stays to the showdown.
        gain:
          type: number
          description: How far the seat's stack is expected to rise from here to the hand's end.
        margin:
          type: number
          description: Half the width of the 95% interval of `gain`.
      required: [play, win_chance, gain, margin]
    Citation:
      type: object
      description: A tournament, and the event in its log that drew this table.
      properties:
        id: {type: string}
        seq: {type: integer}
        hash: {type: string}
      required: [id, seq, hash]
    ClockRestartedData:
      type: object
      properties: {deadline: {type: [string, 'null']}}
      required: [deadline]
    ClockRestartedEvent:
      description: The service was down, so the turn gets its full time again.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [clock_restarted]}
          data: {$ref: '#/components/schemas/ClockRestartedData'}
        required: [type, data]
    Counts:
      type: object
      description: How many there were in all. The report lists only the latest 100 of each kind.
      properties:
        events: {type: integer}
        hands: {type: integer}
        entropy: {type: integer}
        replaced_seeds: {type: integer}
        voided_hands: {type: integer}
        reclaimed_seats: {type: integer}
        seats: {type: integer}
      required: [events, hands, entropy, replaced_seeds, voided_hands, reclaimed_seats, seats]
    CreateGameRequest:
      type: object
      description: Set up a table. No cards are dealt yet.
      properties:
        seats:
          type: array
          items: {$ref: '#/components/schemas/NewSeat'}
          minItems: 2
          maxItems: 8
          description: Needed, unless it is `like` another game.
        like:
          type: string
          minLength: 1
          maxLength: 64
          description: For a rematch, the id of one of your games. Its rules, levels, end, clock, names
            and accounts are copied, except where this request gives its own.
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        reveal:
          type: string
          enum: [after_game, after_hand, referee]
          description: When seats and spectators get a hand's secrets; with `referee`, only by `disclose`.
            By default, `"after_game"`.
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 2592000
          description: The time for each turn, after which the server plays it.
        auto_deal:
          type: boolean
          description: The server deals each hand, after a short pause. By default, `false`.
        metadata:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
          description: Your own labels, to find the game by. Everyone at the table can read them.
        script:
          type: array
          items: {anyOf: [{$ref: '#/components/schemas/Script'}, {type: 'null'}]}
          maxItems: 200
          description: For tests and teaching. The first entry serves hand 1, and so on.
        sabacc_pot:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: Chips that are in the sabacc pot from the start. By default, `0`.
        dealer:
          type: [integer, 'null']
          minimum: 0
          maximum: 7
          description: The first dealer. If it is not dealt in, the deal passes left.
        levels:
          type: array
          items: {$ref: '#/components/schemas/Level'}
          maxItems: 100
          description: Changes of options on a schedule, such as rising blinds, earliest first.
        wait_for_invited:
          type: boolean
          description: No clock or bot starts the game while a seat is open. If left out, it is on for
            Kessel and for a knock-out, which nobody can join later.
        cards:
          type: string
          enum: [dealt, real]
          description: With `real`, people deal, and report each hand. By default the server deals.
        ends: {anyOf: [{$ref: '#/components/schemas/Ends'}, {type: 'null'}]}
      additionalProperties: false
    CreateTournamentRequest:
      type: object
      description: Set up a tournament. It needs two `entrants`, or to be `open`.
      properties:
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
        entrants:
          type: array
          items: {$ref: '#/components/schemas/NewEntrant'}
          maxItems: 1000
        open:
          type: boolean
          description: Anyone with its join code may enter. By default, `false`.
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        levels:
          type: array
          items: {$ref: '#/components/schemas/Level'}
          maxItems: 100
          description: Changes of options on a schedule, such as rising blinds, earliest first.
        reveal:
          type: string
          enum: [after_game, after_hand, referee]
          description: When seats and spectators get a hand's secrets; with `referee`, only by `disclose`.
            By default, `"after_game"`.
        cards:
          type: string
          enum: [dealt, real]
          description: With `real`, people deal, and report each hand.
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 2592000
          description: The time for each turn. By default 30, if it is dealt.
        stack:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000000000
          description: By default 1,000, unless the rule set fixes it.
        table_size:
          type: [integer, 'null']
          minimum: 2
          maximum: 8
          description: By default 6, or as many as fit.
        rounds:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/Round'}
          minItems: 1
          maxItems: 100
          description: By default, ten hands at a time until one table is left, which plays to one player.
        points:
          type: array
          items: {type: integer, minimum: 0, maximum: 1000000000}
          maxItems: 1000
          description: For each place, from the first.
        late_entry_until:
          type: integer
          minimum: 1
          maximum: 100
          description: Entries close when this round starts. By default, `1`.
        break_seconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 2592000
          description: The time between rounds. With null, the host starts each. By default, `30`.
        metadata:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
          description: Your own labels, such as a season's. Its tables get them too.
      additionalProperties: false
    Created:
      type: object
      description: A new game. A bot's or an open seat's token is null; only an open seat has a join code.
      properties:
        game: {$ref: '#/components/schemas/View'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
        seat_tokens: {type: array, items: {type: [string, 'null']}}
        spectator_token: {type: string}
        join_codes: {type: array, items: {type: [string, 'null']}}
      required: [game, events, receipt, seat_tokens, spectator_token, join_codes]
    DealAction:
      type: object
      description: Deal the next hand. Sent by a seat or the host, in every rule set.
      properties:
        type: {type: string, enum: [deal]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    DealsHeldData:
      type: object
      properties: {held: {type: boolean}}
      required: [held]
    DealsHeldEvent:
      description: While its tournament is paused, a table pauses too, as soon as no hand is in play.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [deals_held]}
          data: {$ref: '#/components/schemas/DealsHeldData'}
        required: [type, data]
    DeletedGame:
      type: object
      properties:
        id: {type: string}
        receipt:
          $ref: '#/components/schemas/Receipt'
          description: The signed `seq` and `hash` at which its log ended.
      required: [id, receipt]
    DiceRolledData:
      type: object
      properties:
        dice: {type: array, items: {type: integer}}
        seat: {type: integer}
        shift: {type: boolean}
      required: [dice]
    DiceRolledEvent:
      description: 'Dice are rolled in public: for a seat, or for the table, where they may bring a `shift`.'
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [dice_rolled]}
          data: {$ref: '#/components/schemas/DiceRolledData'}
        required: [type, data]
    DifferenceChance:
      type: object
      description: The chance of one difference between a Kessel hand's values.
      properties:
        probability: {type: number}
        fraction: {type: string}
        difference: {type: integer}
      required: [probability, fraction, difference]
    DiscardAction:
      type: object
      description: |-
        Give up a card and take none, where `plays` allows it. Or give one up after a `peek`. Sent by a seat, in `standard`, `celebration`, `hyperspace`, `mobile`, `corellian-spike`, `black-spire`, `centran`.

        Lay down, face up, the card just drawn or your other card of that deck. Sent by a seat, in `kessel`.
      properties:
        type: {type: string, enum: [discard]}
        card:
          anyOf:
          - {type: string}
          - {type: integer, minimum: -100, maximum: 100}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, card]
      additionalProperties: false
    DiscardPileStartedData:
      type: object
      properties: {card: {type: string}}
      required: [card]
    DiscardPileStartedEvent:
      description: The top card of a Kessel deck is turned up, to start that deck's discard pile.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [discard_pile_started]}
          data: {$ref: '#/components/schemas/DiscardPileStartedData'}
        required: [type, data]
    DiscardTakenData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat, card]
    DiscardTakenEvent:
      description: A seat takes the top discard.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [discard_taken]}
          data: {$ref: '#/components/schemas/DiscardTakenData'}
        required: [type, data]
    DiscloseAction:
      type: object
      description: Open a finished hand's secrets to everyone. Sent by the host or the referee, in every
        rule set.
      properties:
        type: {type: string, enum: [disclose]}
        hand: {type: integer, minimum: 1, maximum: 2147483647}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, hand]
      additionalProperties: false
    Dispute:
      type: object
      description: |-
        `party` is the player who opened it, or "host". `seq` names the disputed play, if any.

        The `audit` and the `evidence` are of what the caller sees. A damaged hand gives no evidence.
      properties:
        id: {type: integer}
        hand: {type: integer}
        status: {type: string, enum: [adjusted, dismissed, open]}
        party: {type: string}
        seat: {type: [integer, 'null']}
        reason: {type: string}
        opened_at: {type: string}
        ruling: {anyOf: [{$ref: '#/components/schemas/Ruling'}, {type: 'null'}]}
        audit: {$ref: '#/components/schemas/Report'}
        seq: {type: [integer, 'null']}
        evidence: {anyOf: [{$ref: '#/components/schemas/Evidence'}, {type: 'null'}]}
      required: [id, hand, status, party, seat, reason, opened_at, ruling, audit, seq, evidence]
    DisputeActed:
      type: object
      description: A dispute just opened or ruled on, with the game, the new events and their receipt.
      properties:
        id: {type: integer}
        hand: {type: integer}
        status: {type: string, enum: [adjusted, dismissed, open]}
        party: {type: string}
        seat: {type: [integer, 'null']}
        reason: {type: string}
        opened_at: {type: string}
        ruling: {anyOf: [{$ref: '#/components/schemas/Ruling'}, {type: 'null'}]}
        audit: {$ref: '#/components/schemas/Report'}
        seq: {type: [integer, 'null']}
        evidence: {anyOf: [{$ref: '#/components/schemas/Evidence'}, {type: 'null'}]}
        game: {$ref: '#/components/schemas/View'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
      required: [id, hand, status, party, seat, reason, opened_at, ruling, audit, seq, evidence, game,
        events, receipt]
    DisputeInGame:
      type: object
      description: A dispute, with the id of its `game`.
      properties:
        id: {type: integer}
        hand: {type: integer}
        status: {type: string, enum: [adjusted, dismissed, open]}
        party: {type: string}
        seat: {type: [integer, 'null']}
        reason: {type: string}
        opened_at: {type: string}
        ruling: {anyOf: [{$ref: '#/components/schemas/Ruling'}, {type: 'null'}]}
        audit: {$ref: '#/components/schemas/Report'}
        seq: {type: [integer, 'null']}
        evidence: {anyOf: [{$ref: '#/components/schemas/Evidence'}, {type: 'null'}]}
        game: {type: string}
      required: [id, hand, status, party, seat, reason, opened_at, ruling, audit, seq, evidence, game]
    DisputeOpenedData:
      type: object
      properties:
        dispute: {type: integer}
        hand: {type: integer}
        party: {type: string}
        reason: {type: string}
        seq: {type: integer}
      required: [dispute, hand, party, reason]
    DisputeOpenedEvent:
      description: A player, or "host", disputes a finished hand, or the play at event `seq` of it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [dispute_opened]}
          data: {$ref: '#/components/schemas/DisputeOpenedData'}
        required: [type, data]
    DisputeRequest:
      type: object
      description: Dispute a finished hand. Everyone at the table can read the reason.
      properties:
        hand: {type: integer, minimum: 1, maximum: 2147483647}
        reason: {type: string, minLength: 1, maxLength: 2000}
        seq:
          type: [integer, 'null']
          minimum: 1
          maximum: 9007199254740991
          description: An event of one play or time-out in that hand, to get evidence.
      required: [hand, reason]
      additionalProperties: false
    DisputeRuledData:
      type: object
      properties:
        dispute: {type: integer}
        hand: {type: integer}
        outcome: {type: string, enum: [adjusted, dismissed]}
        note: {type: [string, 'null']}
        transfers: {type: array, items: {$ref: '#/components/schemas/Transfer'}}
      required: [dispute, hand, outcome, note, transfers]
    DisputeRuledEvent:
      description: The host or a referee rules. Its transfers are made as soon as no hand is in play.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [dispute_ruled]}
          data: {$ref: '#/components/schemas/DisputeRuledData'}
        required: [type, data]
    DisputesPage:
      type: object
      description: Oldest first. For more, pass `next` as `after`; it is null on the last page.
      properties:
        disputes: {type: array, items: {$ref: '#/components/schemas/Dispute'}}
        next: {type: [integer, 'null']}
      required: [disputes, next]
    DrawAction:
      type: object
      description: |-
        Take the top card. Sent by a seat, in `standard`, `celebration`, `hyperspace`, `mobile`, `centran`.

        Invest a chip and take the top card of a pile. A discard must follow. Sent by a seat, in `kessel`.
      properties:
        type: {type: string, enum: [draw]}
        pile:
          type: string
          enum: [blood_discard, blood_draw, sand_discard, sand_draw]
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    DueTransfer:
      type: object
      properties:
        dispute: {type: integer}
        hand: {type: integer}
        transfer: {$ref: '#/components/schemas/Transfer'}
      required: [dispute, hand, transfer]
    EndGameAction:
      type: object
      description: End the game, after the hand in play if there is one. Sent by the host, in every rule
        set.
      properties:
        type: {type: string, enum: [end_game]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    EndReachedData: {type: object}
    EndReachedEvent:
      description: By its rules a game with real cards is over. It waits for the host to end it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [end_reached]}
          data: {$ref: '#/components/schemas/EndReachedData'}
        required: [type, data]
    EndRequestedData: {type: object}
    EndRequestedEvent:
      description: The game will end as soon as no hand is in play.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [end_requested]}
          data: {$ref: '#/components/schemas/EndRequestedData'}
        required: [type, data]
    EndRoundTournamentAction:
      type: object
      description: End every table of this round, after its hand in play.
      properties: {type: {type: string, enum: [end_round]}}
      required: [type]
      additionalProperties: false
    EndTournamentAction:
      type: object
      description: End the tournament, after the hands in play if there are any.
      properties: {type: {type: string, enum: [end]}}
      required: [type]
      additionalProperties: false
    Ends:
      type: object
      description: 'When a game ends: after so many `hands` or `minutes`, or at so many `players`. Give
        one.'
      properties:
        hands: {type: [integer, 'null'], minimum: 1, maximum: 2147483647}
        minutes: {type: [integer, 'null'], minimum: 1, maximum: 1000000}
        players: {type: [integer, 'null'], minimum: 1, maximum: 7}
      additionalProperties: false
    Entered:
      type: object
      properties:
        tournament: {$ref: '#/components/schemas/TournamentSeen'}
        entrant: {type: integer}
        token: {type: [string, 'null'], description: Null for a bot.}
      required: [tournament, entrant, token]
    EntrantStanding:
      type: object
      properties:
        entrant: {type: integer}
        name: {type: string}
        account:
          type: [string, 'null']
          description: Null for everyone but the host and its staff.
        bot:
          anyOf:
          - {type: string, enum: [easy, hard]}
          - {type: 'null'}
        stack:
          type: integer
          description: For an entrant who is out, what left play with it.
        out: {type: boolean}
        out_by:
          anyOf:
          - {type: string, enum: [cut, knocked_out, withdrew]}
          - {type: 'null'}
        round:
          type: integer
          description: The last round that the entrant was seated in, or 0.
        place:
          type: [integer, 'null']
          description: Null until nothing can change it. Equals share one.
        points:
          type: [integer, 'null']
          description: Of one account's entries, only the best has any.
      required: [entrant, name, account, bot, stack, out, out_by, round, place, points]
    Entropy:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 7}
        value: {type: string}
      required: [seat, value]
    EntropyAction:
      type: object
      description: Stir the next deal with any text. It is public, and replaces the seat's earlier value.
        Sent by a seat, in every rule set.
      properties:
        type: {type: string, enum: [entropy]}
        value: {type: string, minLength: 1, maxLength: 256}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, value]
      additionalProperties: false
    EntropyAddedData:
      type: object
      properties: {seat: {type: integer}, value: {type: string}}
      required: [seat, value]
    EntropyAddedEvent:
      description: A seat stirs the next deal. This replaces any earlier value of that seat's.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [entropy_added]}
          data: {$ref: '#/components/schemas/EntropyAddedData'}
        required: [type, data]
    EntropyTournamentAction:
      type: object
      description: Stir the next draw with any text, once. It is public.
      properties:
        type: {type: string, enum: [entropy]}
        value: {type: string, minLength: 1, maxLength: 256}
      required: [type, value]
      additionalProperties: false
    Envelope:
      type: object
      description: What every event has.
      properties:
        game: {type: string}
        seq: {type: integer, description: 'From 1, with no gaps.'}
        hand: {type: integer}
        at: {type: string}
        by:
          anyOf:
          - {type: integer}
          - {type: string}
          description: A seat, `host`, `referee:NAME`, `clock`, `guest`, `operator`, or a player who has
            left.
        secrets: {type: array, items: {$ref: '#/components/schemas/Secret'}}
        prev:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The hash of the event before.
        hash: {type: string, pattern: '^[0-9a-f]{64}$'}
        command:
          $ref: '#/components/schemas/RecordedCommand'
          description: On the first of a command's events.
        signature:
          $ref: '#/components/schemas/Signature'
          description: On the last of a command's events.
      required: [game, seq, hand, at, by, secrets, prev, hash]
    Erased:
      type: object
      properties:
        games:
          type: integer
          description: How many games the person had a seat in.
        still_in:
          type: array
          items: {type: string}
          description: 'The games whose log holds something of theirs for good: a name or link recorded
            by an earlier release or before the link, or the words of a dispute. Delete them to finish
            the job.'
      required: [games, still_in]
    Event:
      description: One entry of a game's log. Its `type` says what its `data` holds.
      oneOf:
      - {$ref: '#/components/schemas/GameCreatedEvent'}
      - {$ref: '#/components/schemas/HandStartedEvent'}
      - {$ref: '#/components/schemas/HandVoidedEvent'}
      - {$ref: '#/components/schemas/HandEndedEvent'}
      - {$ref: '#/components/schemas/EntropyAddedEvent'}
      - {$ref: '#/components/schemas/SeedReplacedEvent'}
      - {$ref: '#/components/schemas/HandDisclosedEvent'}
      - {$ref: '#/components/schemas/EndRequestedEvent'}
      - {$ref: '#/components/schemas/GameEndedEvent'}
      - {$ref: '#/components/schemas/PhaseStartedEvent'}
      - {$ref: '#/components/schemas/TurnStartedEvent'}
      - {$ref: '#/components/schemas/TurnTimedOutEvent'}
      - {$ref: '#/components/schemas/PlayerReturnedEvent'}
      - {$ref: '#/components/schemas/ClockRestartedEvent'}
      - {$ref: '#/components/schemas/TimerReadEvent'}
      - {$ref: '#/components/schemas/GamePausedEvent'}
      - {$ref: '#/components/schemas/GameResumedEvent'}
      - {$ref: '#/components/schemas/DealsHeldEvent'}
      - {$ref: '#/components/schemas/PileShuffledEvent'}
      - {$ref: '#/components/schemas/CardsDealtEvent'}
      - {$ref: '#/components/schemas/CardDrawnEvent'}
      - {$ref: '#/components/schemas/CardsDiscardedEvent'}
      - {$ref: '#/components/schemas/SeatStoodEvent'}
      - {$ref: '#/components/schemas/DiceRolledEvent'}
      - {$ref: '#/components/schemas/CardsShownEvent'}
      - {$ref: '#/components/schemas/SabaccAntePaidEvent'}
      - {$ref: '#/components/schemas/SabaccAnteSkippedEvent'}
      - {$ref: '#/components/schemas/SabaccPotRestartedEvent'}
      - {$ref: '#/components/schemas/HandAntePaidEvent'}
      - {$ref: '#/components/schemas/BlindPostedEvent'}
      - {$ref: '#/components/schemas/BlindMissedEvent'}
      - {$ref: '#/components/schemas/MissedBlindPaidEvent'}
      - {$ref: '#/components/schemas/SeatCheckedEvent'}
      - {$ref: '#/components/schemas/BetCalledEvent'}
      - {$ref: '#/components/schemas/BetMadeEvent'}
      - {$ref: '#/components/schemas/BetRaisedEvent'}
      - {$ref: '#/components/schemas/BetReturnedEvent'}
      - {$ref: '#/components/schemas/SeatFoldedEvent'}
      - {$ref: '#/components/schemas/FoldFeePaidEvent'}
      - {$ref: '#/components/schemas/SabaccFoldFeePaidEvent'}
      - {$ref: '#/components/schemas/PotWonEvent'}
      - {$ref: '#/components/schemas/PotForfeitedEvent'}
      - {$ref: '#/components/schemas/FinePaidEvent'}
      - {$ref: '#/components/schemas/SabaccPotWonEvent'}
      - {$ref: '#/components/schemas/SabaccPotSentOnEvent'}
      - {$ref: '#/components/schemas/SeatOpenedEvent'}
      - {$ref: '#/components/schemas/PlayerSeatedEvent'}
      - {$ref: '#/components/schemas/TokenReplacedEvent'}
      - {$ref: '#/components/schemas/SeatReclaimedEvent'}
      - {$ref: '#/components/schemas/SeatSatOutEvent'}
      - {$ref: '#/components/schemas/SeatSatInEvent'}
      - {$ref: '#/components/schemas/LeaveRequestedEvent'}
      - {$ref: '#/components/schemas/PlayerLeftEvent'}
      - {$ref: '#/components/schemas/PlayerPlacedEvent'}
      - {$ref: '#/components/schemas/ChipsRequestedEvent'}
      - {$ref: '#/components/schemas/ChipsAddedEvent'}
      - {$ref: '#/components/schemas/DisputeOpenedEvent'}
      - {$ref: '#/components/schemas/DisputeRuledEvent'}
      - {$ref: '#/components/schemas/TransferSettledEvent'}
      - {$ref: '#/components/schemas/AccountSetEvent'}
      - {$ref: '#/components/schemas/MetadataSetEvent'}
      - {$ref: '#/components/schemas/OptionsChangedEvent'}
      - {$ref: '#/components/schemas/KeySetEvent'}
      - {$ref: '#/components/schemas/ActionSignedEvent'}
      - {$ref: '#/components/schemas/StakeReportedEvent'}
      - {$ref: '#/components/schemas/SpendingReportedEvent'}
      - {$ref: '#/components/schemas/StacksCountedEvent'}
      - {$ref: '#/components/schemas/EndReachedEvent'}
      - {$ref: '#/components/schemas/ReportWithdrawnEvent'}
      - {$ref: '#/components/schemas/TotalAnnouncedEvent'}
      - {$ref: '#/components/schemas/CardProtectedEvent'}
      - {$ref: '#/components/schemas/HandCalledEvent'}
      - {$ref: '#/components/schemas/SeatPassedEvent'}
      - {$ref: '#/components/schemas/ExtraCardDealtEvent'}
      - {$ref: '#/components/schemas/CardCostPaidEvent'}
      - {$ref: '#/components/schemas/CardTurnedUpEvent'}
      - {$ref: '#/components/schemas/DiscardTakenEvent'}
      - {$ref: '#/components/schemas/CardsLaidDownEvent'}
      - {$ref: '#/components/schemas/CardDealtUpEvent'}
      - {$ref: '#/components/schemas/CardPlacedUpEvent'}
      - {$ref: '#/components/schemas/CardKeptEvent'}
      - {$ref: '#/components/schemas/BlindCardDrawnEvent'}
      - {$ref: '#/components/schemas/TargetSetEvent'}
      - {$ref: '#/components/schemas/CardsSelectedEvent'}
      - {$ref: '#/components/schemas/DiscardPileStartedEvent'}
      - {$ref: '#/components/schemas/PileDrawnFromEvent'}
      - {$ref: '#/components/schemas/SpareCardDiscardedEvent'}
      - {$ref: '#/components/schemas/HandExhaustedEvent'}
      - {$ref: '#/components/schemas/HandsExchangedEvent'}
      - {$ref: '#/components/schemas/ImposterValuedEvent'}
      - {$ref: '#/components/schemas/ChipInvestedEvent'}
      - {$ref: '#/components/schemas/InvestmentReturnedEvent'}
      - {$ref: '#/components/schemas/InvestmentLostEvent'}
      - {$ref: '#/components/schemas/ChipEmbezzledEvent'}
      - {$ref: '#/components/schemas/TaxPaidEvent'}
      - {$ref: '#/components/schemas/StockReducedEvent'}
      - {$ref: '#/components/schemas/PlayerEliminatedEvent'}
      - {$ref: '#/components/schemas/ShiftTokensTakenEvent'}
      - {$ref: '#/components/schemas/ShiftTokensReturnedEvent'}
      - {$ref: '#/components/schemas/ShiftTokenPlayedEvent'}
      - {$ref: '#/components/schemas/PrimeNamedEvent'}
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameCreatedEvent'
          hand_started: '#/components/schemas/HandStartedEvent'
          hand_voided: '#/components/schemas/HandVoidedEvent'
          hand_ended: '#/components/schemas/HandEndedEvent'
          entropy_added: '#/components/schemas/EntropyAddedEvent'
          seed_replaced: '#/components/schemas/SeedReplacedEvent'
          hand_disclosed: '#/components/schemas/HandDisclosedEvent'
          end_requested: '#/components/schemas/EndRequestedEvent'
          game_ended: '#/components/schemas/GameEndedEvent'
          phase_started: '#/components/schemas/PhaseStartedEvent'
          turn_started: '#/components/schemas/TurnStartedEvent'
          turn_timed_out: '#/components/schemas/TurnTimedOutEvent'
          player_returned: '#/components/schemas/PlayerReturnedEvent'
          clock_restarted: '#/components/schemas/ClockRestartedEvent'
          timer_read: '#/components/schemas/TimerReadEvent'
          game_paused: '#/components/schemas/GamePausedEvent'
          game_resumed: '#/components/schemas/GameResumedEvent'
          deals_held: '#/components/schemas/DealsHeldEvent'
          pile_shuffled: '#/components/schemas/PileShuffledEvent'
          cards_dealt: '#/components/schemas/CardsDealtEvent'
          card_drawn: '#/components/schemas/CardDrawnEvent'
          cards_discarded: '#/components/schemas/CardsDiscardedEvent'
          seat_stood: '#/components/schemas/SeatStoodEvent'
          dice_rolled: '#/components/schemas/DiceRolledEvent'
          cards_shown: '#/components/schemas/CardsShownEvent'
          sabacc_ante_paid: '#/components/schemas/SabaccAntePaidEvent'
          sabacc_ante_skipped: '#/components/schemas/SabaccAnteSkippedEvent'
          sabacc_pot_restarted: '#/components/schemas/SabaccPotRestartedEvent'
          hand_ante_paid: '#/components/schemas/HandAntePaidEvent'
          blind_posted: '#/components/schemas/BlindPostedEvent'
          blind_missed: '#/components/schemas/BlindMissedEvent'
          missed_blind_paid: '#/components/schemas/MissedBlindPaidEvent'
          seat_checked: '#/components/schemas/SeatCheckedEvent'
          bet_called: '#/components/schemas/BetCalledEvent'
          bet_made: '#/components/schemas/BetMadeEvent'
          bet_raised: '#/components/schemas/BetRaisedEvent'
          bet_returned: '#/components/schemas/BetReturnedEvent'
          seat_folded: '#/components/schemas/SeatFoldedEvent'
          fold_fee_paid: '#/components/schemas/FoldFeePaidEvent'
          sabacc_fold_fee_paid: '#/components/schemas/SabaccFoldFeePaidEvent'
          pot_won: '#/components/schemas/PotWonEvent'
          pot_forfeited: '#/components/schemas/PotForfeitedEvent'
          fine_paid: '#/components/schemas/FinePaidEvent'
          sabacc_pot_won: '#/components/schemas/SabaccPotWonEvent'
          sabacc_pot_sent_on: '#/components/schemas/SabaccPotSentOnEvent'
          seat_opened: '#/components/schemas/SeatOpenedEvent'
          player_seated: '#/components/schemas/PlayerSeatedEvent'
          token_replaced: '#/components/schemas/TokenReplacedEvent'
          seat_reclaimed: '#/components/schemas/SeatReclaimedEvent'
          seat_sat_out: '#/components/schemas/SeatSatOutEvent'
          seat_sat_in: '#/components/schemas/SeatSatInEvent'
          leave_requested: '#/components/schemas/LeaveRequestedEvent'
          player_left: '#/components/schemas/PlayerLeftEvent'
          player_placed: '#/components/schemas/PlayerPlacedEvent'
          chips_requested: '#/components/schemas/ChipsRequestedEvent'
          chips_added: '#/components/schemas/ChipsAddedEvent'
          dispute_opened: '#/components/schemas/DisputeOpenedEvent'
          dispute_ruled: '#/components/schemas/DisputeRuledEvent'
          transfer_settled: '#/components/schemas/TransferSettledEvent'
          account_set: '#/components/schemas/AccountSetEvent'
          metadata_set: '#/components/schemas/MetadataSetEvent'
          options_changed: '#/components/schemas/OptionsChangedEvent'
          key_set: '#/components/schemas/KeySetEvent'
          action_signed: '#/components/schemas/ActionSignedEvent'
          stake_reported: '#/components/schemas/StakeReportedEvent'
          spending_reported: '#/components/schemas/SpendingReportedEvent'
          stacks_counted: '#/components/schemas/StacksCountedEvent'
          end_reached: '#/components/schemas/EndReachedEvent'
          report_withdrawn: '#/components/schemas/ReportWithdrawnEvent'
          total_announced: '#/components/schemas/TotalAnnouncedEvent'
          card_protected: '#/components/schemas/CardProtectedEvent'
          hand_called: '#/components/schemas/HandCalledEvent'
          seat_passed: '#/components/schemas/SeatPassedEvent'
          extra_card_dealt: '#/components/schemas/ExtraCardDealtEvent'
          card_cost_paid: '#/components/schemas/CardCostPaidEvent'
          card_turned_up: '#/components/schemas/CardTurnedUpEvent'
          discard_taken: '#/components/schemas/DiscardTakenEvent'
          cards_laid_down: '#/components/schemas/CardsLaidDownEvent'
          card_dealt_up: '#/components/schemas/CardDealtUpEvent'
          card_placed_up: '#/components/schemas/CardPlacedUpEvent'
          card_kept: '#/components/schemas/CardKeptEvent'
          blind_card_drawn: '#/components/schemas/BlindCardDrawnEvent'
          target_set: '#/components/schemas/TargetSetEvent'
          cards_selected: '#/components/schemas/CardsSelectedEvent'
          discard_pile_started: '#/components/schemas/DiscardPileStartedEvent'
          pile_drawn_from: '#/components/schemas/PileDrawnFromEvent'
          spare_card_discarded: '#/components/schemas/SpareCardDiscardedEvent'
          hand_exhausted: '#/components/schemas/HandExhaustedEvent'
          hands_exchanged: '#/components/schemas/HandsExchangedEvent'
          imposter_valued: '#/components/schemas/ImposterValuedEvent'
          chip_invested: '#/components/schemas/ChipInvestedEvent'
          investment_returned: '#/components/schemas/InvestmentReturnedEvent'
          investment_lost: '#/components/schemas/InvestmentLostEvent'
          chip_embezzled: '#/components/schemas/ChipEmbezzledEvent'
          tax_paid: '#/components/schemas/TaxPaidEvent'
          stock_reduced: '#/components/schemas/StockReducedEvent'
          player_eliminated: '#/components/schemas/PlayerEliminatedEvent'
          shift_tokens_taken: '#/components/schemas/ShiftTokensTakenEvent'
          shift_tokens_returned: '#/components/schemas/ShiftTokensReturnedEvent'
          shift_token_played: '#/components/schemas/ShiftTokenPlayedEvent'
          prime_named: '#/components/schemas/PrimeNamedEvent'
    EventsPage:
      type: object
      description: For more, pass `next` as `after`; it is null on the last page.
      properties:
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next: {type: [integer, 'null']}
        history:
          type: array
          items: {$ref: '#/components/schemas/Line'}
          description: 'With `include=text`: a line for each of `events`.'
      required: [events, next]
    Evidence:
      type: object
      description: The play in events `seq` to `last_seq`, as far as the caller may see it.
      properties:
        seq: {type: integer}
        last_seq: {type: integer}
        seat: {type: integer}
        player: {type: [string, 'null']}
        display_name:
          type: string
          description: 'What prose calls the seat: its `name`, with its number if that is repeated, or
            its number alone if that is missing or invisible.'
        sent_by:
          type: string
          enum: [away, bot, clock, seat]
          description: With `clock` or `away` the server played, as time ran out or the player was away.
        reclaimed:
          type: boolean
          description: The token of this `claimed` seat was replaced, and claimed again with a code that
            the host saw, so the host may hold it. It stays true for the rest of the player's stay.
        played:
          type: [object, 'null']
          additionalProperties: true
          description: The action, or only its `type` if its card is hidden. Null if the server played.
        signed:
          type: boolean
          description: It came with a proof, which the dispute's `audit` checks.
        at: {type: string}
        deadline: {type: [string, 'null']}
        ms_to_spare:
          type: [integer, 'null']
          description: From `at` to `deadline`, so negative if late.
        legal_actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          description: What the seat could have played.
        complete:
          type: boolean
          description: If false, the seat's cards or tokens are hidden, and so are the plays of them.
        history: {type: array, items: {$ref: '#/components/schemas/Line'}}
      required: [seq, last_seq, seat, player, display_name, sent_by, reclaimed, played, signed, at, deadline,
        ms_to_spare, legal_actions, complete, history]
    Export:
      type: object
      description: A record that can be checked with no server.
      properties:
        format: {type: string, enum: [sabacc-record/1]}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        keys: {type: array, items: {$ref: '#/components/schemas/PublicKey'}}
        manifest: {$ref: '#/components/schemas/Manifest'}
        names: {$ref: '#/components/schemas/ExportedNames'}
      required: [format, events, keys, manifest]
    ExportedNames:
      type: object
      description: The names that the events leave out, by player or invitation.
      properties:
        holders:
          type: object
          additionalProperties: {type: string, maxLength: 64, minLength: 1}
        signature: {$ref: '#/components/schemas/Signature'}
      required: [holders, signature]
    ExtraCardDealtData:
      type: object
      properties:
        seat: {type: integer}
        card: {type: string}
        name: {type: string}
        total: {type: integer}
      required: [seat, card, name, total]
    ExtraCardDealtEvent:
      description: A tied seat gets one more card, face up, which gives it this hand.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [extra_card_dealt]}
          data: {$ref: '#/components/schemas/ExtraCardDealtData'}
        required: [type, data]
    FeedItem:
      type: object
      description: One command's events, and how they left the game or the tournament.
      properties:
        cursor:
          type: string
          description: Pass it as `after` for the items after this one.
        game:
          type: [string, 'null']
          description: Null only in a tournament's own item.
        first_seq: {type: integer}
        last_seq: {type: integer}
        at: {type: string}
        events:
          type: array
          items: {type: string}
          description: The type of each event, in order.
        status:
          anyOf:
          - {type: string, enum: [active, ended, paused]}
          - {type: string, enum: [break, ended, playing, registering]}
        hand:
          type: integer
          description: In a tournament's own item, the round.
        turn: {type: [integer, 'null']}
        account:
          type: [string, 'null']
          description: The account that the player on turn has now.
        deadline:
          type: [string, 'null']
          description: In a tournament's own item, its next round's start.
        metadata:
          type: object
          additionalProperties: {type: string}
          description: The game's, as it is now.
        history:
          type: array
          items: {$ref: '#/components/schemas/Line'}
          description: 'With `include=text`: the events as a spectator saw them.'
        tournament:
          type: string
          description: Only in the items of one, and of its tables.
      required: [cursor, game, first_seq, last_seq, at, events, status, hand, turn, account, deadline,
        metadata]
    FeedPage:
      type: object
      description: Pass `cursor` as `after` next time. Only an empty page means that there is no more
        yet.
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/FeedItem'}}
        cursor: {type: string}
      required: [items, cursor]
    Finding:
      type: object
      description: Something that is wrong, at the event numbered `seq`.
      properties:
        seq: {type: integer}
        check:
          type: string
          enum: [chain, chips, rules, shuffle, signatures]
        message: {type: string}
      required: [seq, check, message]
    FinePaidData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        cause: {type: string, enum: [bomb_out, lost_call]}
        rule: {type: string}
      required: [seat, chips, cause, rule]
    FinePaidEvent:
      description: A seat pays a fine to the sabacc pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [fine_paid]}
          data: {$ref: '#/components/schemas/FinePaidData'}
        required: [type, data]
    FoldAction:
      type: object
      description: Give up the hand. Sent by a seat, in `standard`, `celebration`, `hyperspace`, `mobile`,
        `corellian-spike`, `black-spire`, `coruscant-shift`, `centran`.
      properties:
        type: {type: string, enum: [fold]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    FoldFee:
      type: object
      description: What a fold or a junk costs, and the pot that gets it.
      properties:
        chips: {type: integer, minimum: 0, maximum: 1000000000000}
        to: {type: string, enum: [hand_pot, sabacc_pot]}
      required: [chips, to]
      additionalProperties: false
    FoldFeePaidData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    FoldFeePaidEvent:
      description: A seat that has folded pays the fee to the hand pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [fold_fee_paid]}
          data: {$ref: '#/components/schemas/FoldFeePaidData'}
        required: [type, data]
    GainAction:
      type: object
      description: Take the top card of the draw pile, after giving up the card `discard` if one is named.
        Sent by a seat, in `corellian-spike`, `black-spire`.
      properties:
        type: {type: string, enum: [gain]}
        discard:
          anyOf:
          - {type: string}
          - {type: integer, minimum: -100, maximum: 100}
          - {type: 'null'}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    GameCreatedData:
      type: object
      properties:
        table: {$ref: '#/components/schemas/Table'}
        rules_version: {type: integer}
      required: [table]
    GameCreatedEvent:
      description: The table as it began. Its secrets are the first hand's seed, then any script. A secret's
        `value` has `seed` or `script` or `kept`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [game_created]}
          data: {$ref: '#/components/schemas/GameCreatedData'}
        required: [type, data]
    GameEndedData:
      type: object
      properties: {winners: {type: array, items: {type: integer}}}
      required: [winners]
    GameEndedEvent:
      description: No more hands. It has `winners` only in Kessel and in a knock-out.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [game_ended]}
          data: {$ref: '#/components/schemas/GameEndedData'}
        required: [type, data]
    GamePausedData:
      type: object
      properties: {frozen_ms: {type: [integer, 'null']}}
      required: [frozen_ms]
    GamePausedEvent:
      description: Nobody may play, and the clock stops with `frozen_ms` left.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [game_paused]}
          data: {$ref: '#/components/schemas/GamePausedData'}
        required: [type, data]
    GameResumedData:
      type: object
      properties: {deadline: {type: [string, 'null']}}
      required: [deadline]
    GameResumedEvent:
      description: Play and the clock go on.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [game_resumed]}
          data: {$ref: '#/components/schemas/GameResumedData'}
        required: [type, data]
    GameRow:
      type: object
      description: A game in a list. `hand` is the number of hands dealt so far.
      properties:
        id: {type: string}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        status: {type: string, enum: [active, ended, paused]}
        created_at: {type: string}
        metadata: {type: object, additionalProperties: {type: string}}
        hand: {type: integer}
        seq: {type: integer}
        updated_at: {type: string, description: The time of the last event.}
        turn: {type: [integer, 'null']}
        deadline: {type: [string, 'null']}
        open_disputes: {type: integer, description: How many await a ruling.}
        seats: {type: array, items: {$ref: '#/components/schemas/SeatRow'}}
        damaged:
          type: boolean
          description: If true, its seats and turn could not all be read.
      required: [id, ruleset, status, created_at, metadata, hand, seq, updated_at, turn, deadline, open_disputes,
        seats]
    GameTokens:
      type: object
      description: By seat, each `given` seat's token and each unused join code; the rest are null.
      properties:
        seat_tokens: {type: array, items: {type: [string, 'null']}}
        spectator_token: {type: string}
        join_codes: {type: array, items: {type: [string, 'null']}}
      required: [seat_tokens, spectator_token, join_codes]
    GamesPage:
      type: object
      description: Newest first. For more, pass `next` as `after`; it is null on the last page.
      properties:
        games: {type: array, items: {$ref: '#/components/schemas/GameRow'}}
        next: {type: [string, 'null']}
      required: [games, next]
    GoingOut:
      type: object
      description: |-
        How a player went out of a tournament's table, which ranks it against other tables' (TRN-8).

        `hand` counts no void and no withdrawn report. `stack` is what the player still had, and `began_with` its stack as that hand began. `order` is 0 for going out in that hand, and counts up for each time that players went out before the next one was finished.
      properties:
        hand: {type: integer}
        stack: {type: integer}
        began_with: {type: integer}
        left: {type: boolean}
        order: {type: integer}
      required: [hand, stack, began_with]
    GuestEntry:
      type: object
      description: Enter an open tournament. It needs no token.
      properties:
        join_code: {type: string, maxLength: 64}
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
      required: [join_code]
      additionalProperties: false
    HandAccount:
      type: object
      description: 'A finished hand as the record tells it: who beat whom, and where the chips went.'
      properties:
        hand: {type: integer}
        outcome:
          type: string
          enum: [counted, showdown, uncontested, void]
        winners: {type: array, items: {type: integer}}
        rule: {type: string}
        explanation: {type: string}
        seats: {type: array, items: {$ref: '#/components/schemas/SeatAccount'}}
      required: [hand, outcome, winners, rule, explanation, seats]
    HandAntePaidData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    HandAntePaidEvent:
      description: A seat antes to the hand pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_ante_paid]}
          data: {$ref: '#/components/schemas/HandAntePaidData'}
        required: [type, data]
    HandCalledData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    HandCalledEvent:
      description: A seat calls the hand, which brings on the showdown.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_called]}
          data: {$ref: '#/components/schemas/HandCalledData'}
        required: [type, data]
    HandDetails:
      type: object
      description: Facts about a judged hand that only some rule sets have.
      properties:
        difference:
          type: integer
          description: 'Kessel: the difference between its two values.'
        distance:
          type: integer
          description: 'Coruscant Shift: how far its total is from the target.'
        suit_cards:
          type: [integer, 'null']
          description: 'Coruscant Shift: its cards of the target suit.'
        values:
          type: array
          items: {type: integer}
          description: 'Kessel: its Sand value, then its Blood value.'
    HandDisclosedData:
      type: object
      properties: {hand: {type: integer}}
      required: [hand]
    HandDisclosedEvent:
      description: The host or a referee opens a finished hand's secrets to everyone.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_disclosed]}
          data: {$ref: '#/components/schemas/HandDisclosedData'}
        required: [type, data]
    HandEndedData:
      type: object
      properties: {result: {$ref: '#/components/schemas/Result'}}
      required: [result]
    HandEndedEvent:
      description: The hand is over and paid.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_ended]}
          data: {$ref: '#/components/schemas/HandEndedData'}
        required: [type, data]
    HandExhaustedData:
      type: object
      properties:
        seat: {type: integer}
        cards: {type: array, items: {type: string}}
      required: [seat, cards]
    HandExhaustedEvent:
      description: Exhaustion makes a seat lay both its cards face up on the discard piles.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_exhausted]}
          data: {$ref: '#/components/schemas/HandExhaustedData'}
        required: [type, data]
    HandHistory:
      type: object
      description: A hand, with its events and their story.
      properties:
        hand: {type: integer}
        finished: {type: boolean}
        revealed: {type: boolean}
        disclosed: {type: boolean}
        first_seq: {type: integer}
        last_seq: {type: integer}
        started_at: {type: string}
        ended_at: {type: [string, 'null']}
        dealer: {type: [integer, 'null']}
        seats: {type: array, items: {$ref: '#/components/schemas/HandSeat'}}
        result:
          anyOf:
          - {$ref: '#/components/schemas/ResultView'}
          - {type: 'null'}
        report:
          $ref: '#/components/schemas/ReportView'
          description: Only in a game with real cards.
        withdrawn:
          type: boolean
          description: Its report was withdrawn. Absent if false.
        history: {type: array, items: {$ref: '#/components/schemas/Line'}}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
      required: [hand, finished, revealed, disclosed, first_seq, last_seq, started_at, ended_at, dealer,
        seats, result, history, events]
    HandSeat:
      type: object
      description: A seat dealt in, with the stack that it began the hand with.
      properties:
        seat: {type: integer}
        name: {type: [string, 'null']}
        display_name:
          type: string
          description: 'What prose calls the seat: its `name`, with its number if that is repeated, or
            its number alone if that is missing or invisible.'
        player: {type: [string, 'null']}
        reclaimed:
          type: boolean
          description: The token of this `claimed` seat was replaced, and claimed again with a code that
            the host saw, so the host may hold it. It stays true for the rest of the player's stay.
        stack: {type: integer}
      required: [seat, name, display_name, player, reclaimed, stack]
    HandStartedData:
      type: object
      properties:
        table: {$ref: '#/components/schemas/Table'}
        dealt_in: {type: array, items: {type: integer}}
        entropy: {type: array, items: {$ref: '#/components/schemas/Entropy'}}
        rules_version: {type: integer}
      required: [table, dealt_in, entropy, rules_version]
    HandStartedEvent:
      description: The whole table. Its secrets are this hand's seed, the next one's, and any still unused.
        A secret's `value` has `seed` or `script` or `kept`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_started]}
          data: {$ref: '#/components/schemas/HandStartedData'}
        required: [type, data]
    HandSummary:
      type: object
      description: A hand, from `first_seq` to `last_seq`. If it is `revealed`, the caller may see it
        all.
      properties:
        hand: {type: integer}
        finished: {type: boolean}
        revealed: {type: boolean}
        disclosed: {type: boolean}
        first_seq: {type: integer}
        last_seq: {type: integer}
        started_at: {type: string}
        ended_at: {type: [string, 'null']}
        dealer: {type: [integer, 'null']}
        seats: {type: array, items: {$ref: '#/components/schemas/HandSeat'}}
        result:
          anyOf:
          - {$ref: '#/components/schemas/ResultView'}
          - {type: 'null'}
        report:
          $ref: '#/components/schemas/ReportView'
          description: Only in a game with real cards.
        withdrawn:
          type: boolean
          description: Its report was withdrawn. Absent if false.
      required: [hand, finished, revealed, disclosed, first_seq, last_seq, started_at, ended_at, dealer,
        seats, result]
    HandVoidedData: {type: object}
    HandVoidedEvent:
      description: Everything that the hand changed goes back to how it was when the hand began.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hand_voided]}
          data: {$ref: '#/components/schemas/HandVoidedData'}
        required: [type, data]
    HandsExchangedData:
      type: object
      properties: {seat: {type: integer}, target: {type: integer}}
      required: [seat, target]
    HandsExchangedEvent:
      description: Two seats exchange hands. Its secrets are what `seat` receives, then what `target`
        does. A secret's `value` has `cards`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [hands_exchanged]}
          data: {$ref: '#/components/schemas/HandsExchangedData'}
        required: [type, data]
    HandsPage:
      type: object
      description: Oldest first, unless sorted. For more, pass `next` as `after`; it is null at the end.
      properties:
        hands: {type: array, items: {$ref: '#/components/schemas/HandSummary'}}
        next: {type: [integer, 'null']}
      required: [hands, next]
    Health:
      type: object
      properties: {status: {type: string}}
      required: [status]
    ImposterValuedData:
      type: object
      properties:
        seat: {type: integer}
        suit: {type: string}
        value: {type: integer}
      required: [seat, suit, value]
    ImposterValuedEvent:
      description: A seat picks a die as the value of its sand or blood imposter.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [imposter_valued]}
          data: {$ref: '#/components/schemas/ImposterValuedData'}
        required: [type, data]
    ImproveAction:
      type: object
      description: Add any of the new cards to the selection, or none, and discard the others. Sent by
        a seat, in `coruscant-shift`.
      properties:
        type: {type: string, enum: [improve]}
        cards:
          type: array
          items:
            anyOf:
            - {type: string}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 5
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, cards]
      additionalProperties: false
    InboxPage:
      type: object
      description: |-
        Oldest first. For more, pass `next` as `after`; it is null on the last page.

        A game whose log is too damaged to open is left out, but its row still has `open_disputes`.
      properties:
        disputes:
          type: array
          items: {$ref: '#/components/schemas/DisputeInGame'}
        next: {type: [string, 'null']}
        open:
          type: integer
          description: How many await a ruling in all, whatever the page and `status`.
      required: [disputes, next, open]
    InvestmentLostData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        rule: {type: string}
      required: [seat, chips, rule]
    InvestmentLostEvent:
      description: A loser's invested chips leave the game.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [investment_lost]}
          data: {$ref: '#/components/schemas/InvestmentLostData'}
        required: [type, data]
    InvestmentReturnedData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        rule: {type: string}
      required: [seat, chips, rule]
    InvestmentReturnedEvent:
      description: Invested chips go back to the seat's stock.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [investment_returned]}
          data: {$ref: '#/components/schemas/InvestmentReturnedData'}
        required: [type, data]
    Invitation:
      type: object
      description: The `seat` that a join code is for, with its `stack`, and the other `players`.
      properties:
        ruleset: {type: string}
        title:
          type: string
          description: The rule set's name, such as Standard Sabacc.
        name:
          type: [string, 'null']
          description: The `name` in the game's `metadata`.
        reveal: {type: string, enum: [after_game, after_hand, referee]}
        turn_seconds: {type: [integer, 'null']}
        seat: {type: integer}
        stack: {type: integer}
        players:
          type: array
          items: {$ref: '#/components/schemas/SeatedPlayer'}
      required: [ruleset, title, name, reveal, turn_seconds, seat, stack, players]
    JoinCode:
      type: object
      description: A join code, which needs no token beside it.
      properties: {join_code: {type: string, maxLength: 64}}
      required: [join_code]
      additionalProperties: false
    JoinRequest:
      type: object
      description: Claim the seat that a join code was made for. It needs no token.
      properties:
        join_code: {type: string, maxLength: 64}
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
        public_key:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Sign every action with this key, as in `set_key`.
      required: [join_code]
      additionalProperties: false
    JudgedHand:
      type: object
      description: A hand's rank, with its `HandDetails`.
      properties:
        total: {type: integer}
        name: {type: string}
        bombed: {type: boolean}
        difference:
          type: integer
          description: 'Kessel: the difference between its two values.'
        distance:
          type: integer
          description: 'Coruscant Shift: how far its total is from the target.'
        suit_cards:
          type: [integer, 'null']
          description: 'Coruscant Shift: its cards of the target suit.'
        values:
          type: array
          items: {type: integer}
          description: 'Kessel: its Sand value, then its Blood value.'
      required: [total, name, bombed]
    JunkAction:
      type: object
      description: 'Discard the whole hand and leave the deal: face up in Spike, and otherwise as a fold.
        Sent by a seat, in `standard`, `celebration`, `hyperspace`, `mobile`, `corellian-spike`, `black-spire`,
        `centran`.'
      properties:
        type: {type: string, enum: [junk]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    KeepAction:
      type: object
      description: After a `peek`, keep every card. Sent by a seat, in `corellian-spike`, `black-spire`.
      properties:
        type: {type: string, enum: [keep]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    KeySetData:
      type: object
      properties:
        seat: {type: integer}
        public_key: {type: string}
        reclaimed: {type: boolean}
      required: [seat, public_key]
    KeySetEvent:
      description: From now on the seat signs every action. If it was `reclaimed`, the host may have set
        it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [key_set]}
          data: {$ref: '#/components/schemas/KeySetData'}
        required: [type, data]
    Keys:
      type: object
      description: The keys that have signed this server's records, oldest first.
      properties:
        keys: {type: array, items: {$ref: '#/components/schemas/PublicKey'}}
      required: [keys]
    LeaveAction:
      type: object
      description: Leave the table. The server plays out the seat's hand. Sent by a seat, in every rule
        set.
      properties:
        type: {type: string, enum: [leave]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    LeaveRequestedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    LeaveRequestedEvent:
      description: A player leaves, or is removed by the host, as soon as no hand is in play.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [leave_requested]}
          data: {$ref: '#/components/schemas/LeaveRequestedData'}
        required: [type, data]
    Level:
      type: object
      description: A change of options that begins with hand `from_hand`, or after `from_minute` of play.
      properties:
        from_hand: {type: integer, minimum: 1, maximum: 2147483647}
        from_minute: {type: integer, minimum: 1, maximum: 1000000}
        options: {$ref: '#/components/schemas/Options'}
      required: [options]
      additionalProperties: false
    Line:
      type: object
      description: One event in words.
      properties: {seq: {type: integer}, text: {type: string}}
      required: [seq, text]
    Manifest:
      type: object
      description: The server's signed word for what an export holds. `head` is the hash at `last_seq`.
      properties:
        game: {type: string}
        hand: {type: [integer, 'null']}
        first_seq: {type: integer}
        last_seq: {type: integer}
        head: {type: string}
        viewer: {$ref: '#/components/schemas/Viewer'}
        released: {$ref: '#/components/schemas/Released'}
        signature: {$ref: '#/components/schemas/Signature'}
      required: [game, hand, first_seq, last_seq, head, viewer, released, signature]
    MetadataSetData:
      type: object
      properties:
        metadata: {type: object, additionalProperties: {type: string}}
      required: [metadata]
    MetadataSetEvent:
      description: The host replaces all of the game's metadata.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [metadata_set]}
          data: {$ref: '#/components/schemas/MetadataSetData'}
        required: [type, data]
    MissedBlindPaidData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    MissedBlindPaidEvent:
      description: A player who is dealt in again pays the big blind that they owe. It is no stake.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [missed_blind_paid]}
          data: {$ref: '#/components/schemas/MissedBlindPaidData'}
        required: [type, data]
    Mistake:
      type: object
      description: |-
        The play `better` gains so many `chips` more, which is more than chance could explain.

        It is never a bet, a raise or a shift token, whose worth the estimates cannot judge.
      properties:
        better: {$ref: '#/components/schemas/Action'}
        chips: {type: number}
      required: [better, chips]
    NamedHand:
      type: object
      description: A new hand, or a built-in one with some fields changed (HOU-12).
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          pattern: ^[a-z][a-z0-9]*(_[a-z0-9]+)*$
          description: A built-in hand, or a new name.
        title:
          type: string
          minLength: 1
          maxLength: 64
          description: What the hand is called in prose.
        values:
          type: array
          items:
            type: array
            items: {type: integer, minimum: -100, maximum: 100}
            minItems: 1
            maxItems: 10
          minItems: 1
          maxItems: 50
          description: Lists of signed values. The hand is any one list, or with `extras` holds one.
        extras: {type: boolean, description: The hand may hold other cards too.}
        wins_pot:
          type: boolean
          description: Winning with this hand also takes the sabacc pot.
        totals:
          type: array
          items: {type: integer, minimum: -100, maximum: 100}
          minItems: 1
          maxItems: 50
          description: 'Classic: the totals that make the hand.'
        counts_as:
          type: integer
          minimum: -23
          maximum: 23
          description: 'Classic: the total that the hand ranks as.'
        sets:
          type: array
          items: {type: integer, minimum: 1, maximum: 5}
          minItems: 1
          maxItems: 5
          description: 'Spike: how many cards each group of one size has.'
        run:
          type: integer
          minimum: 2
          maximum: 5
          description: 'Spike: how many consecutive sizes the hand has.'
        sylops:
          type: integer
          minimum: 0
          maximum: 2
          description: 'Spike: how many sylops the pattern has.'
        cards:
          type: integer
          minimum: 2
          maximum: 5
          description: 'Spike: how many cards the hand has in all.'
        one_sign:
          type: boolean
          description: 'Spike: no set mixes positive and negative cards.'
      required: [name]
      additionalProperties: false
    NewEntrant:
      type: object
      description: A person or a `bot`.
      properties:
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
        bot:
          anyOf:
          - {type: string, enum: [easy, hard]}
          - {type: 'null'}
        account:
          type: [string, 'null']
          pattern: ^[A-Za-z0-9_.:@+-]{1,128}$
          description: Your own id for the person, which puts them on your leaderboard.
      additionalProperties: false
    NewSeat:
      type: object
      description: A named player, a `bot`, or an `open` seat that a join code claims.
      properties:
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
        stack:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000000000000
          description: By default 1,000, unless the rule set fixes it.
        bot:
          anyOf:
          - {type: string, enum: [easy, hard]}
          - {type: 'null'}
        open: {type: boolean, description: 'By default, `false`.'}
        account:
          type: [string, 'null']
          pattern: ^[A-Za-z0-9_.:@+-]{1,128}$
          description: Your own id for the person. Only you and your staff can read it.
      additionalProperties: false
    NewStaffMember:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        role: {type: string, enum: [referee, viewer]}
        created_at: {type: string}
        token:
          type: string
          description: Give it to them. It is not shown again.
      required: [id, name, role, created_at, token]
    NewToken:
      type: object
      description: What replaces a token. A claimed seat gets a join code instead.
      properties:
        game: {$ref: '#/components/schemas/View'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
        token: {type: [string, 'null']}
        join_code: {type: [string, 'null']}
      required: [game, events, receipt, token, join_code]
    NewWebhook:
      type: object
      properties:
        id: {type: string}
        url:
          type: string
          description: Empty if its stored copy is damaged. Delete such a webhook.
        events:
          type: [array, 'null']
          items: {type: string}
          description: Null stands for every type of event.
        created_at: {type: string}
        status:
          type: string
          enum: [active, given_up, gone, key_ended, paused]
          description: '`gone` after a 410, `given_up` once an item is seven days late, and `key_ended`
            once the app key was rotated or revoked. In a restored database it is `paused`. Only an `active`
            one is called. Any other keeps its backlog until it is resumed.'
        backlog:
          type: integer
          description: How many items it has yet to deliver.
        last_error: {type: [string, 'null']}
        last_error_at: {type: [string, 'null']}
        include:
          anyOf:
          - {type: string, enum: [tournaments]}
          - {type: 'null'}
        secret: {type: string, description: The key of its signatures.}
      required: [id, url, events, created_at, status, backlog, last_error, last_error_at, include, secret]
    Odds:
      type: object
      description: |-
        Each of the `unseen` cards is as likely as another to come next.

        `shift` is the chance that a roll brings a shift, and null in a game without one.
      properties:
        unseen: {type: integer}
        shift: {anyOf: [{$ref: '#/components/schemas/Chance'}, {type: 'null'}]}
        choices: {type: array, items: {$ref: '#/components/schemas/Prospect'}}
      required: [unseen, shift, choices]
    OddsRequest:
      type: object
      description: |-
        A `hand`, and any other cards `seen`, which cannot come next. Each is a code or a value.

        In `standard`, `celebration`, `hyperspace`, `mobile`, `centran`: `field` holds the protected cards, which are not also listed in `hand`.

        Where `shift_source` is `pool`, a shift's odds need `pooled`: how many cards rivals would give.

        In `corellian-spike`, `black-spire`: With the `top_discard`, which is not also listed in `seen`, the odds include each swap.

        `field` holds the face-up cards, which are not also listed in `hand`. With `peeked`, the last card of `hand` has just been drawn, and the choices are to keep or to discard.

        In `coruscant-shift`: With a `selection` already made, `hand` is the new cards that may improve it.

        The odds are those of totals, which the `suit` does not change. It needs `target`.

        In `kessel`: The tokens in force, and the top card of each discard pile. Leave those out of `seen`.
      properties:
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        hand:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 100
        seen:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 100
        field:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 100
        pooled: {type: [integer, 'null'], minimum: 0, maximum: 76}
        top_discard:
          anyOf:
          - {type: string, maxLength: 64}
          - {type: integer, minimum: -100, maximum: 100}
          - {type: 'null'}
        peeked: {type: boolean, description: 'By default, `false`.'}
        target: {type: integer, enum: [-10, -5, 0, 5, 10]}
        suit:
          anyOf:
          - {type: string, enum: [circle, square, triangle]}
          - {type: 'null'}
        selection:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 100
        tokens:
          type: array
          items: {type: string, maxLength: 64}
          maxItems: 16
        sand_discard:
          anyOf:
          - {type: string, maxLength: 64}
          - {type: integer, minimum: -100, maximum: 100}
          - {type: 'null'}
        blood_discard:
          anyOf:
          - {type: string, maxLength: 64}
          - {type: integer, minimum: -100, maximum: 100}
          - {type: 'null'}
      required: [hand]
      additionalProperties: false
    OpenDispute:
      type: object
      properties:
        dispute: {type: integer}
        hand: {type: integer}
        party: {type: string}
      required: [dispute, hand, party]
    Options:
      type: object
      description: A rule set has only some of these. `/v1/rulesets/{id}` gives its ranges and defaults.
      properties:
        big_blind:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: The big blind; 0 for a game without blinds.
        small_blind:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: The small blind, at most the big one.
        sabacc_ante:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: What each seat pays into the sabacc pot.
        hand_ante:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: What each seat pays into the hand pot.
        min_bet:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: The smallest bet, and the smallest raise.
        heads_up_dealer_small:
          type: boolean
          description: With two players, the dealer posts the small blind.
        field_size:
          type: [integer, 'null']
          minimum: 0
          maximum: 76
          description: How many cards a seat may protect; null for any.
        field_face_up: {type: boolean, description: Everyone sees protected cards.}
        shift_trigger:
          type: string
          enum: [even, six, doubles, one_or_two]
          description: The roll that brings a shift.
        shift_cards:
          type: string
          enum: [one, all]
          description: The unprotected cards that a shift replaces.
        zero_bombs: {type: boolean, description: A total of 0 is a bomb-out.}
        sign_tie:
          type: string
          enum: [negative, positive, level, signed]
          description: The sign that wins at one distance.
        idiots_array:
          type: boolean
          description: An Idiot, a 2 and a 3 beat everything.
        bomb_fine:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000000000000}
          - {$ref: '#/components/schemas/ShareOfPot'}
          description: What a bomb-out pays.
        call_fine:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000000000000}
          - {$ref: '#/components/schemas/ShareOfPot'}
          description: What a caller who loses pays.
        tie_break:
          type: string
          enum: [sudden_demise, one_card, dice, two_cards, split, sabacc_pot, blind_draw]
          description: How a tie is broken.
        all_tied_bomb:
          type: string
          enum: [split, sabacc_pot, next_best]
          description: Where a pot goes when every tied seat bombs out on its extra card.
        max_hand_size:
          type: integer
          minimum: 2
          maximum: 76
          description: The most cards a seat may hold, its field included.
        star_value:
          type: integer
          enum: [-17, -10]
          description: What the Star is worth.
        fairy_empress: {type: boolean, description: Two Queens alone total -22.}
        max_rounds:
          type: integer
          minimum: 1
          maximum: 100
          description: The most rounds before the showdown.
        opening:
          type: array
          items:
            type: string
            enum: [deal, announce, betting, shift, deal_up]
          maxItems: 6
          description: The steps before the first round.
        round:
          type: array
          items: {type: string, enum: [drawing, betting, shift, calling]}
          maxItems: 6
          description: The steps of each round.
        call_from_round:
          type: [integer, 'null']
          minimum: 1
          maximum: 100
          description: The first round in which the hand may be called; null for no calls.
        after_call:
          type: array
          items:
            type: string
            enum: [finish_drawing, last_trade, betting, shift]
          maxItems: 6
          description: The steps between a call and the showdown.
        plays:
          type: [object, 'null']
          properties:
            stand: {$ref: '#/components/schemas/Price'}
            draw: {$ref: '#/components/schemas/Price'}
            trade: {$ref: '#/components/schemas/Price'}
            discard: {$ref: '#/components/schemas/Price'}
            junk: {$ref: '#/components/schemas/Price'}
            take: {$ref: '#/components/schemas/Price'}
            swap: {$ref: '#/components/schemas/Price'}
            draw_or_return: {$ref: '#/components/schemas/Price'}
            draw_may_discard: {$ref: '#/components/schemas/Price'}
            draw_must_discard: {$ref: '#/components/schemas/Price'}
          additionalProperties: false
          description: The plays of a drawing turn, with their prices; null for the usual ones.
        shift_source:
          type: string
          enum: [deck, pool]
          description: 'Where a shift''s new cards come from: the draw pile, or the cards that all seats
            lost.'
        max_bet:
          anyOf:
          - {type: integer, minimum: 0, maximum: 1000000000000}
          - {$ref: '#/components/schemas/ShareOfPot'}
          - {type: 'null'}
          description: The largest bet, and the most that a raise adds.
        max_raises:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: The most raises in one betting round.
        bet_step:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: Bets and raises go to multiples of this.
        all_in:
          type: string
          enum: [always, antes_too, bets_only, never]
          description: When a seat may play on with too few chips.
        fold_fee:
          anyOf:
          - {$ref: '#/components/schemas/FoldFee'}
          - {type: 'null'}
          description: What a fold or a junk costs.
        sabacc_ante_when:
          type: string
          enum: [every_hand, pot_empty]
          description: The hands in which the sabacc ante is paid.
        blind_rotation:
          type: string
          enum: [dealer, in_turn]
          description: Whether the blinds follow the dealer, or reach every seat in turn.
        game_ends:
          type: string
          enum: [host, sabacc_pot_won, all_have_dealt, one_left]
          description: What ends the game, if the host does not.
        ranking:
          type: [array, 'null']
          items:
            anyOf:
            - type: string
              enum: [idiots_array, pure_sabacc, fairy_empress, full_sabacc, fleet, prime_sabacc, yee_haa,
                rhylet, squadron, gee_whiz, straight_khyron, banthas_wild, rule_of_two, one_pair, sabacc]
            - {$ref: '#/components/schemas/NamedHand'}
          maxItems: 40
          description: The named hands, best first (HOU-12); null for the rule set's own.
        tie_order:
          type: array
          items:
            anyOf:
            - type: string
              enum: [low_key, high_key, positive_total, more_cards, high_positive_sum, low_positive_sum,
                high_positive_card, low_positive_card, high_size, one_suit]
            - {$ref: '#/components/schemas/TieComparison'}
          maxItems: 20
          description: What decides between hands of one name (HOU-14).
        betting: {type: boolean, description: The betting steps are played.}
        gain_cost:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: What a gain costs.
        swap_cost:
          type: integer
          minimum: 0
          maximum: 1000000000000
          description: What a swap costs.
        prime_sabacc:
          type: boolean
          description: 10, -10 and a sylop rank above every Yee-Haa.
        double_spike:
          type: boolean
          description: Two 1s shift the face-up cards too.
        pure_sabacc:
          type: boolean
          description: The two sylops alone win, whatever the target.
        final_tie:
          type: string
          enum: [draw, split]
          description: How level selections are settled.
        flexible_ace:
          type: boolean
          description: Each Ace counts 1 or 15, whichever ranks the hand higher.
        starting_chips:
          type: integer
          minimum: 1
          maximum: 20
          description: Each player's stock. A seat's `stack` is ignored.
        tokens_per_player:
          type: integer
          minimum: 0
          maximum: 3
          description: How many shift tokens each player gets.
        token_choice:
          type: string
          enum: [pick, random]
          description: How players get their tokens.
      additionalProperties: false
    OptionsChangedData:
      type: object
      properties:
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        named: {type: array, items: {type: string}}
        options: {$ref: '#/components/schemas/Options'}
      required: [ruleset, named, options]
    OptionsChangedEvent:
      description: |-
        The host changes the options that are `named`. `options` are those of the next deal.

        They include any level that was due by then.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [options_changed]}
          data: {$ref: '#/components/schemas/OptionsChangedData'}
        required: [type, data]
    OwnEntry:
      type: object
      description: The caller as an entrant. The rest is null unless it has a table in the present round.
      properties:
        entrant: {type: integer}
        game: {type: [string, 'null']}
        seat: {type: [integer, 'null']}
        seat_token: {type: [string, 'null']}
      required: [entrant, game, seat, seat_token]
    PassAction:
      type: object
      description: In a calling step, leave the hand uncalled. Sent by a seat, in `standard`, `celebration`,
        `hyperspace`, `mobile`, `centran`.
      properties:
        type: {type: string, enum: [pass]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    PauseAction:
      type: object
      description: Stop play and the clock. Sent by the host or the referee, in every rule set.
      properties:
        type: {type: string, enum: [pause]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    PauseTournamentAction:
      type: object
      description: Let each hand finish, and then hold the deals and the time.
      properties: {type: {type: string, enum: [pause]}}
      required: [type]
      additionalProperties: false
    Payment:
      type: object
      description: Chips that move. `kind` is the type of the event that would record it in a game.
      properties:
        seat: {type: [integer, 'null']}
        chips: {type: integer}
        kind: {type: string}
        from:
          type: string
          enum: [hand_pot, outside, sabacc_pot, stack]
        to:
          type: string
          enum: [hand_pot, outside, sabacc_pot, stack]
        rule: {type: string}
        text: {type: string}
      required: [seat, chips, kind, from, to, rule, text]
    PeekAction:
      type: object
      description: Draw a card and look at it. A `keep` or a `discard` must follow. Sent by a seat, in
        `corellian-spike`, `black-spire`.
      properties:
        type: {type: string, enum: [peek]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    PhaseStartedData:
      type: object
      properties:
        phase: {type: string}
        round: {type: integer}
        step: {type: integer}
        order: {type: array, items: {type: integer}}
      required: [phase, round, step, order]
    PhaseStartedEvent:
      description: A phase of the hand begins. `order` is the order of its turns.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [phase_started]}
          data: {$ref: '#/components/schemas/PhaseStartedData'}
        required: [type, data]
    PickDieAction:
      type: object
      description: Choose one of the two dice just rolled, by the number that it shows. Sent by a seat,
        in `kessel`.
      properties:
        type: {type: string, enum: [pick_die]}
        value: {type: integer, minimum: 1, maximum: 6}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, value]
      additionalProperties: false
    PickTokenAction:
      type: object
      description: Before the first deal, choose a shift token. Nobody else sees which. Sent by a seat,
        in `kessel`.
      properties:
        type: {type: string, enum: [pick_token]}
        token:
          type: string
          enum: [cook-the-books, direct-transaction, embargo, embezzlement, exhaustion, extra-refund,
            free-draw, general-audit, general-tariff, immunity, major-fraud, markdown, prime-sabacc, refund,
            target-audit, target-tariff]
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, token]
      additionalProperties: false
    PileDrawnFromData:
      type: object
      properties:
        seat: {type: integer}
        pile: {type: string}
        card: {type: string}
      required: [seat, pile]
    PileDrawnFromEvent:
      description: 'A seat takes a pile''s top card: a discard as `card`, and any other as a secret. A
        secret''s `value` has `card`.'
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [pile_drawn_from]}
          data: {$ref: '#/components/schemas/PileDrawnFromData'}
        required: [type, data]
    PileShuffledData:
      type: object
      properties:
        pile: {type: string}
        count: {type: integer}
        source: {type: string}
      required: [pile, count]
    PileShuffledEvent:
      description: A new pile, from a fresh deck or from all of `source`. Its order is a secret for nobody.
        A secret's `value` has `cards`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [pile_shuffled]}
          data: {$ref: '#/components/schemas/PileShuffledData'}
        required: [type, data]
    PileView:
      type: object
      description: '`cards`, top first, are there only for a pile that lies face up.'
      properties:
        count: {type: integer}
        cards: {type: [array, 'null'], items: {type: string}}
      required: [count, cards]
    Placing:
      type: object
      description: Where a player finished Kessel or a knock-out, and after which `hand`. Equals tie.
      properties:
        place: {type: integer}
        player: {type: string}
        seat: {type: integer}
        name: {type: [string, 'null']}
        hand: {type: integer}
        going_out: {$ref: '#/components/schemas/GoingOut'}
      required: [place, player, seat, name, hand]
    PlayTokenAction:
      type: object
      description: Spend a shift token, before you stand or draw. Some need a seat as their `target`.
        Sent by a seat, in `kessel`.
      properties:
        type: {type: string, enum: [play_token]}
        token:
          type: string
          enum: [cook-the-books, direct-transaction, embargo, embezzlement, exhaustion, extra-refund,
            free-draw, general-audit, general-tariff, immunity, major-fraud, markdown, prime-sabacc, refund,
            target-audit, target-tariff]
        target: {type: [integer, 'null'], minimum: 0, maximum: 7}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, token]
      additionalProperties: false
    PlayedSeat:
      type: object
      description: |-
        A seat as the showdown begins. It has `stake` in the hand pot, and `stack` left over.

        Any part of a stake that nobody matched is given back first. `cards` are codes or bare values, protected cards included; a folded seat needs none. `tie_cards` and `tie_dice` are what it then got to break a tie, in order.
      properties:
        stack: {type: integer, minimum: 0, maximum: 1000000000000000}
        stake:
          type: integer
          minimum: 0
          maximum: 1000000000000000
          description: By default, `0`.
        cards:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 2000}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 78
        folded: {type: boolean, description: 'By default, `false`.'}
        name: {type: [string, 'null'], minLength: 1, maxLength: 64}
        tie_cards:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 2000}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 78
        tie_dice:
          type: array
          items: {type: integer, minimum: 1, maximum: 6}
          maxItems: 100
        skipped_ante:
          type: boolean
          description: It was too short for the sabacc ante, so it cannot win that pot (HOU-22). By default,
            `false`.
      required: [stack]
      additionalProperties: false
    PlayerEliminatedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    PlayerEliminatedEvent:
      description: A seat has no stock once the round is settled, so it is out of the game.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [player_eliminated]}
          data: {$ref: '#/components/schemas/PlayerEliminatedData'}
        required: [type, data]
    PlayerLeftData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    PlayerLeftEvent:
      description: The seat is empty, and its stack leaves the table.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [player_left]}
          data: {$ref: '#/components/schemas/PlayerLeftData'}
        required: [type, data]
    PlayerPlacedData:
      type: object
      properties:
        seat: {type: integer}
        place: {type: integer}
        going_out: {$ref: '#/components/schemas/GoingOut'}
      required: [seat, place]
    PlayerPlacedEvent:
      description: A player of a knock-out or a Kessel game is out, or has won, and finishes in this place.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [player_placed]}
          data: {$ref: '#/components/schemas/PlayerPlacedData'}
        required: [type, data]
    PlayerResult:
      type: object
      description: One person's stay in one seat.
      properties:
        player: {type: string}
        seat: {type: integer}
        name: {type: string}
        account:
          type: [string, 'null']
          description: Null for everyone but the host.
        chips_in:
          type: integer
          description: The first stack, and all chips added to it.
        chips_out:
          type: integer
          description: The stack now, or all that a leaver took away.
        net:
          type: integer
          description: '`chips_out` less `chips_in`, plus `owed`.'
        hands:
          type: integer
          description: Finished hands that the player was dealt into, less voided ones.
        hands_won: {type: integer}
        place:
          type: integer
          description: By `net` without the hand in play, or in Kessel and a knock-out by who lasted.
            Equals share one.
        owed:
          type: integer
          description: What rulings left owed to the player, less what they left the player owing.
      required: [player, seat, name, account, chips_in, chips_out, net, hands, hands_won, place, owed]
    PlayerReturnedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    PlayerReturnedEvent:
      description: A player who had timed out plays again, which ends their run of time-outs.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [player_returned]}
          data: {$ref: '#/components/schemas/PlayerReturnedData'}
        required: [type, data]
    PlayerSeatedData:
      type: object
      properties:
        seat: {type: integer}
        player: {type: string}
        name: {type: string}
        kind: {type: string, enum: [bot, claimed, given]}
        bot: {type: string, enum: [easy, hard]}
      required: [seat, player, name, kind]
    PlayerSeatedEvent:
      description: 'A new player has the seat: a bot, or a person who claimed it or was given it by the
        host.'
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [player_seated]}
          data: {$ref: '#/components/schemas/PlayerSeatedData'}
        required: [type, data]
    Pot:
      type: object
      properties:
        chips: {type: integer}
        seats: {type: array, items: {type: integer}}
      required: [chips, seats]
    PotForfeitedData:
      type: object
      properties:
        pot: {type: integer}
        chips: {type: integer}
        rule: {type: string}
      required: [pot, chips, rule]
    PotForfeitedEvent:
      description: Nobody wins a pot, so it goes to the sabacc pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [pot_forfeited]}
          data: {$ref: '#/components/schemas/PotForfeitedData'}
        required: [type, data]
    PotWonData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        pot: {type: integer}
        rule: {type: string}
      required: [seat, chips, pot, rule]
    PotWonEvent:
      description: A seat takes a pot or its share of one. Pot 0 is the main pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [pot_won]}
          data: {$ref: '#/components/schemas/PotWonData'}
        required: [type, data]
    Preset:
      type: object
      description: A published rule sheet. Give its `id` as `preset`, and any `options` go on top of these.
      properties:
        id: {type: string}
        name: {type: string}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        source: {type: string}
        options: {$ref: '#/components/schemas/Options'}
        differences:
          type: array
          items: {type: string}
          description: Where play departs from the source.
      required: [id, name, ruleset, source, options]
    PresetId:
      type: string
      enum: [yarith-bespin, zabaka-betting, black-spire-outpost, outer-rim-league, three-en, sabacc-droid,
        printable-deck, legends, zabbac]
      description: A published sheet. It sets `ruleset`, and `options` go on top.
    Price:
      description: Chips, or chips for each round, of which the last holds from then on.
      anyOf:
      - {type: integer, minimum: 0, maximum: 1000000000000}
      - type: array
        items: {type: integer, minimum: 0, maximum: 1000000000000}
        minItems: 1
        maxItems: 100
    PrimeNamedData:
      type: object
      properties: {seat: {type: integer}, value: {type: integer}}
      required: [seat, value]
    PrimeNamedEvent:
      description: 'For Prime Sabacc, a seat picks a die: a pair of this value beats all but Pure Sabacc.'
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [prime_named]}
          data: {$ref: '#/components/schemas/PrimeNamedData'}
        required: [type, data]
    ProblemDetails:
      type: object
      description: Branch on `code`, and show `detail` to a person.
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [conflict, cursor_expired, deleted, forbidden, illegal_action, internal, invalid, key_reused,
            malformed, method_not_allowed, not_found, not_your_turn, rate_limited, stale, too_large, unauthorized,
            unavailable, unsigned]
        detail: {type: string}
        field:
          type: string
          description: 'With `invalid`: the path to what is wrong, such as `seats.1.stack`.'
        rule:
          type: string
          description: The id of the rule that refuses the action.
        legal_actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          description: 'With `illegal_action`: what the caller may play instead.'
        receipt:
          $ref: '#/components/schemas/Receipt'
          description: 'With `deleted`: the signed `seq` and `hash` of the last event.'
      required: [type, title, status, code, detail]
    Proof:
      type: object
      description: A seat's signature of one action. docs/record-format.md says how to make it.
      properties:
        salt:
          type: string
          pattern: ^[0-9a-f]{32}$
          description: 16 bytes that nobody could guess, used only once.
        signature: {type: string, pattern: '^[0-9a-f]{128}$'}
      required: [salt, signature]
      additionalProperties: false
    Prospect:
      type: object
      description: |-
        One choice, and the hands that it may give, likeliest first.

        `if_shifted` holds them after a shift that strikes, and `after_shift` after the next roll for one, strike or not. Both are null with no shift, or too few unseen cards to fill it.
      properties:
        play: {$ref: '#/components/schemas/Action'}
        results:
          type: array
          items: {$ref: '#/components/schemas/ResultChance'}
        if_shifted:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/ResultChance'}
        after_shift:
          type: [array, 'null']
          items: {$ref: '#/components/schemas/ResultChance'}
        details: {$ref: '#/components/schemas/ProspectDetails'}
      required: [play, results, if_shifted, after_shift]
    ProspectDetails:
      type: object
      description: Chances that only some rule sets have.
      properties:
        differences:
          type: array
          items: {$ref: '#/components/schemas/DifferenceChance'}
    ProtectAction:
      type: object
      description: Move a card into the interference field, safe from shifts. Sent by a seat, in `standard`,
        `celebration`, `hyperspace`, `mobile`, `centran`.
      properties:
        type: {type: string, enum: [protect]}
        card:
          anyOf:
          - {type: string}
          - {type: integer, minimum: -100, maximum: 100}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, card]
      additionalProperties: false
    PublicKey:
      type: object
      properties:
        id: {type: string}
        public_key: {type: string}
        compromised:
          type: boolean
          description: If true, others may have signed with it.
      required: [id, public_key]
    RaiseAction:
      type: object
      description: Raise the bet. `to` is the seat's new total for this round. Sent by a seat, in `standard`,
        `celebration`, `hyperspace`, `mobile`, `corellian-spike`, `black-spire`, `coruscant-shift`, `centran`.
      properties:
        type: {type: string, enum: [raise]}
        to: {type: integer, minimum: 0, maximum: 1000000000000000}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, to]
      additionalProperties: false
    RealCards:
      type: object
      description: What the next report needs, in a game with real cards.
      properties:
        next_hand: {type: integer, description: The `hand` of the next report.}
        dealer:
          type: [integer, 'null']
          description: Who deals it. Null if no hand can be played.
        dealt_in:
          type: array
          items: {type: integer}
          description: Who is due to play it, from the dealer's left.
        stakes:
          type: object
          additionalProperties: {type: integer}
          description: Its antes and blinds that are not 0, by option.
        blinds:
          type: array
          items: {type: integer}
          description: For each of `seats`, its blind if the hand is dealt as is due.
        playable:
          type: array
          items: {type: integer}
          description: For each of `seats`, its `stake` and `spent` together if it goes all in.
        chips_in_play:
          type: integer
          description: What a count of the stacks and the sabacc pot must make.
        standing:
          anyOf:
          - {$ref: '#/components/schemas/ReportView'}
          - {type: 'null'}
          description: The latest report that stands, while it can be withdrawn.
        withdrawn:
          type: array
          items: {type: integer}
          description: The hands whose reports have been withdrawn.
        end_due:
          type: boolean
          description: By its rules the game is over, and waits for `end_game`.
      required: [next_hand, dealer, dealt_in, stakes, blinds, playable, chips_in_play, standing, withdrawn,
        end_due]
    Reason:
      type: object
      description: Why a check could not be made in full. `seq` is the first event that this affects.
      properties:
        seq: {type: integer}
        check:
          type: string
          enum: [chain, chips, rules, shuffle, signatures]
        message: {type: string}
      required: [seq, check, message]
    Receipt:
      type: object
      description: The server's signed word for the whole log up to this event. Keep it.
      properties:
        game: {type: string}
        seq: {type: integer}
        hash: {type: string}
        signature: {$ref: '#/components/schemas/Signature'}
      required: [game, seq, hash, signature]
    ReclaimedSeat:
      type: object
      description: A claimed seat whose token the host may hold. `seq` is the first event here to show
        it.
      properties:
        seq: {type: integer}
        seat: {type: integer}
        player: {type: string}
        name: {type: string}
      required: [seq, seat, player, name]
    RecordedCommand:
      type: object
      description: The command, with its fields. If it is `secret`, they are the event's last secret.
      properties:
        type:
          type: string
          enum: [fold, check, call, bet, raise, draw, trade, stand, protect, call_hand, pass, discard,
            junk, deal, entropy, set_key, sit_out, sit_in, leave, add_chips, remove_player, pause, resume,
            void_hand, disclose, end_game, set_metadata, change_options, report_hand, report_stacks, withdraw_report,
            create_game, open_seat, claim_seat, replace_token, set_account, open_dispute, rule_on_dispute,
            hold_deals, time_out, restart_clock, reseed, gain, swap, take, peek, keep, select, improve,
            pick_token, play_token, pick_die]
        secret: {type: boolean}
      required: [type]
      additionalProperties: true
    Released:
      type: object
      description: How far the game had got, which decides the secrets that the viewer was due.
      properties:
        reveal: {type: string, enum: [after_game, after_hand, referee]}
        finished_hands: {type: integer}
        ended: {type: boolean}
        disclosed: {type: array, items: {type: integer}}
      required: [reveal, finished_hands, ended, disclosed]
    RemovePlayerAction:
      type: object
      description: Make a player or bot leave, or close an open seat. Sent by the host, in every rule
        set.
      properties:
        type: {type: string, enum: [remove_player]}
        seat: {type: [integer, 'null'], minimum: 0, maximum: 7}
        player:
          type: [string, 'null']
          minLength: 1
          maxLength: 20
          description: A seated player's id, such as `p3`. Give this, `seat`, or both if they must agree.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    ReplacedSeed:
      type: object
      description: At event `seq`, the operator withdrew its commitment for this hand and made another.
      properties: {seq: {type: integer}, hand: {type: integer}}
      required: [seq, hand]
    Report:
      type: object
      description: |-
        `verified` if every check passed, `failed` if any failed, otherwise `partly_verified`.

        `hand` is the one hand in scope, or null for the whole game. The earliest finding comes first.
      properties:
        verdict: {type: string, enum: [failed, partly_verified, verified]}
        checks: {$ref: '#/components/schemas/Checks'}
        findings: {type: array, items: {$ref: '#/components/schemas/Finding'}}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}}
        game: {type: [string, 'null']}
        hand: {type: [integer, 'null']}
        first_seq: {type: integer}
        last_seq: {type: integer}
        scripted: {type: boolean}
        hands: {type: array, items: {$ref: '#/components/schemas/HandAccount'}}
        entropy: {type: array, items: {$ref: '#/components/schemas/Stirring'}}
        replaced_seeds:
          type: array
          items: {$ref: '#/components/schemas/ReplacedSeed'}
        voided_hands: {type: array, items: {type: integer}}
        reclaimed_seats:
          type: array
          items: {$ref: '#/components/schemas/ReclaimedSeat'}
        seats: {type: array, items: {$ref: '#/components/schemas/SeatPlays'}}
        counts: {$ref: '#/components/schemas/Counts'}
        real_cards:
          type: boolean
          description: People dealt the cards. Absent if the server did.
        withdrawn_hands:
          type: array
          items: {type: integer}
          description: The `hands` whose reports were withdrawn, and so moved no chips.
        compromised:
          type: array
          items: {type: string}
          description: The ids of leaked keys that signed part of it. Absent if none did.
      required: [verdict, checks, findings, reasons, game, hand, first_seq, last_seq, scripted, hands,
        entropy, replaced_seeds, voided_hands, reclaimed_seats, seats, counts]
    ReportHandAction:
      type: object
      description: Report a hand that was played with real cards. The rules take sabacc antes and fold
        fees. Sent by a seat or the host or the referee, in every rule set.
      properties:
        type: {type: string, enum: [report_hand]}
        hand:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The view's `real_cards.next_hand`.
        played_at:
          type: [string, 'null']
          maxLength: 40
          description: When it was played, for a night that is typed up later. With no zone it is UTC.
        seats:
          type: array
          items: {$ref: '#/components/schemas/ReportedSeat'}
          minItems: 2
          maxItems: 8
        dealer:
          type: [integer, 'null']
          minimum: 0
          maximum: 7
          description: By default, the deal passes left.
        caller: {type: [integer, 'null'], minimum: 0, maximum: 7}
        target:
          type: [integer, 'null']
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: In Coruscant Shift, the gold die.
        suit:
          type: [string, 'null']
          maxLength: 64
          description: In Coruscant Shift, the silver die.
        tokens:
          type: array
          items: {type: string, maxLength: 64}
          maxItems: 16
          description: In Kessel, the shift tokens in force.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, hand, seats]
      additionalProperties: false
    ReportStacksAction:
      type: object
      description: Report the chips as counted, at a table with real cards. It is one hand, with no winner.
        Sent by a seat or the host or the referee, in every rule set.
      properties:
        type: {type: string, enum: [report_stacks]}
        hand:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The view's `real_cards.next_hand`.
        played_at:
          type: [string, 'null']
          maxLength: 40
          description: When it was played, for a night that is typed up later. With no zone it is UTC.
        stacks:
          type: array
          items: {type: integer, minimum: 0, maximum: 1000000000000000}
          maxItems: 8
          description: One for each of the view's `seats`.
        sabacc_pot:
          type: integer
          minimum: 0
          maximum: 1000000000000000
          description: By default, `0`.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, hand, stacks]
      additionalProperties: false
    ReportView:
      type: object
      description: A report of a hand, by this `seat` or, if that is null, by the host.
      properties:
        hand: {type: integer}
        seat: {type: [integer, 'null']}
        played_at: {type: [string, 'null']}
      required: [hand, seat, played_at]
    ReportWithdrawnData:
      type: object
      properties:
        hand: {type: integer}
        stacks: {type: array, items: {type: integer}}
        sabacc_pot: {type: integer}
        standing: {type: integer}
      required: [hand, stacks, sabacc_pot]
    ReportWithdrawnEvent:
      description: |-
        The latest report that stood is undone, which leaves these chips.

        `standing` is the hand whose report is now the latest, if there is one.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [report_withdrawn]}
          data: {$ref: '#/components/schemas/ReportWithdrawnData'}
        required: [type, data]
    ReportedSeat:
      type: object
      description: |-
        A seat that was dealt in. `cards` are codes or bare values, as in a settlement.

        Everyone can read them, so give none for a seat that folded or did not have to show.
      properties:
        seat: {type: integer, minimum: 0, maximum: 7}
        stake:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000000000000000
          description: Its hand ante, blinds and bets. By default, the hand ante.
        spent:
          type: integer
          minimum: 0
          maximum: 1000000000000000
          description: What it paid for cards. In Kessel, what shift tokens taxed it. By default, `0`.
        cards:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 78
        folded: {type: boolean, description: 'By default, `false`.'}
        tie_cards:
          type: array
          items:
            anyOf:
            - {type: string, maxLength: 64}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 78
        tie_dice:
          type: array
          items: {type: integer, minimum: 1, maximum: 6}
          maxItems: 100
        embezzled:
          type: integer
          minimum: -20
          maximum: 20
          description: In Kessel, the chips that Embezzlement added to its `stake`, or took if negative.
            By default, `0`.
      required: [seat]
      additionalProperties: false
    Result:
      type: object
      description: How a hand ended. `net` and `stacks` have one entry for each seat of the table.
      properties:
        hand: {type: integer}
        outcome:
          type: string
          enum: [counted, showdown, uncontested, void]
        dealt_in: {type: array, items: {type: integer}}
        winners: {type: array, items: {type: integer}}
        rule: {type: string}
        shown: {type: array, items: {$ref: '#/components/schemas/ShownHand'}}
        net: {type: array, items: {type: integer}}
        stacks: {type: array, items: {type: integer}}
        sabacc_pot: {type: integer}
      required: [hand, outcome, dealt_in, winners, rule, shown, net, stacks, sabacc_pot]
    ResultChance:
      type: object
      description: |-
        The chance of a hand of this name, and of each of its totals.

        A bomb-out has no `totals`. Nor have the names with the most, where a table's own ranking would put over 150 in one list of results.
      properties:
        probability: {type: number}
        fraction: {type: string}
        name: {type: string}
        totals: {type: array, items: {$ref: '#/components/schemas/TotalChance'}}
      required: [probability, fraction, name, totals]
    ResultView:
      type: object
      description: How a hand ended. `net` and `stacks` have one entry for each seat of the table.
      properties:
        hand: {type: integer}
        outcome:
          type: string
          enum: [counted, showdown, uncontested, void]
        dealt_in: {type: array, items: {type: integer}}
        winners: {type: array, items: {type: integer}}
        rule: {type: string}
        shown: {type: array, items: {$ref: '#/components/schemas/ShownHand'}}
        net: {type: array, items: {type: integer}}
        stacks: {type: array, items: {type: integer}}
        sabacc_pot: {type: integer}
        explanation: {type: string}
      required: [hand, outcome, dealt_in, winners, rule, shown, net, stacks, sabacc_pot, explanation]
    Results:
      type: object
      description: Every player, best first. The `net`s, both pots and `out_of_play` sum to `starting_pot`.
      properties:
        players:
          type: array
          items: {$ref: '#/components/schemas/PlayerResult'}
        hand_pot: {type: integer}
        sabacc_pot: {type: integer}
        starting_pot:
          type: integer
          description: What the host put in the sabacc pot at creation.
        unclaimed:
          type: integer
          description: The stacks of open seats, which are no player's yet.
        out_of_play:
          type: integer
          description: What the rules have taken out of the game, as in Kessel.
      required: [players, hand_pot, sabacc_pot, starting_pot, unclaimed, out_of_play]
    ResumeAction:
      type: object
      description: Go on after a pause, with the time that was left. Sent by the host or the referee,
        in every rule set.
      properties:
        type: {type: string, enum: [resume]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    ResumeTournamentAction:
      type: object
      description: Go on after a pause, with the time that was left.
      properties: {type: {type: string, enum: [resume]}}
      required: [type]
      additionalProperties: false
    Review:
      type: object
      description: Oldest first. For more, pass `next` as `after`; it is null on the last page.
      properties:
        hand: {type: integer}
        seat: {type: integer}
        summary:
          type: string
          description: A sentence on the seat's whole hand, whatever the page.
        assumptions:
          type: string
          description: What the estimates rest on, to show beside them.
        decisions:
          type: array
          items: {$ref: '#/components/schemas/ReviewedDecision'}
        next: {type: [integer, 'null']}
      required: [hand, seat, summary, assumptions, decisions, next]
    ReviewedDecision:
      type: object
      description: One play, whose first event is `seq`. The seat had the view at the step before.
      properties:
        seq: {type: integer}
        phase: {type: string}
        round: {type: integer}
        played:
          anyOf:
          - {$ref: '#/components/schemas/Action'}
          - {type: 'null'}
          description: Null if the server played for the seat.
        timed_out: {type: boolean}
        text: {type: string}
        odds: {anyOf: [{$ref: '#/components/schemas/Odds'}, {type: 'null'}]}
        price:
          anyOf:
          - {$ref: '#/components/schemas/CallPrice'}
          - {type: 'null'}
          description: Null if there was nothing to call.
        suggested:
          $ref: '#/components/schemas/Action'
          description: The play with which the `hard` bot would end the turn or take a card, from the
            same view. Any free play that it would make first, such as `protect`, is left out.
        win_chance:
          type: [number, 'null']
          description: Of taking the main pot, alone or shared, if everyone still in stays to the showdown.
            Null for a decision before the seat's last 30 of the hand.
        choices:
          type: array
          items: {$ref: '#/components/schemas/Choice'}
          description: Best first. Empty where `win_chance` is null.
        mistake:
          anyOf:
          - {$ref: '#/components/schemas/Mistake'}
          - {type: 'null'}
          description: How the hand turned out plays no part in it.
      required: [seq, phase, round, played, timed_out, text, odds, price, suggested, win_chance, choices,
        mistake]
    Round:
      type: object
      description: When a round's tables end, who goes on from it, and the `chips` that it starts with.
      properties:
        ends: {$ref: '#/components/schemas/Ends'}
        advance:
          anyOf:
          - {$ref: '#/components/schemas/Advance'}
          - {type: string, enum: [all]}
          - {type: 'null'}
        chips:
          anyOf:
          - {type: string, enum: [carry, reset]}
          - {type: 'null'}
        repeat: {type: boolean, description: 'By default, `false`.'}
      required: [ends]
      additionalProperties: false
    Rule:
      type: object
      description: |-
        A numbered rule, as verdicts and refusals cite it.

        `text` is one paragraph. If the rule lists cases, each follows on a line that starts with "- ".
      properties: {id: {type: string}, text: {type: string}}
      required: [id, text]
    RuleSetDetail:
      type: object
      description: |-
        `actions` are its plays, and `terms` are what a verdict takes besides the hands.

        Where an option's null means the rule set's own list, `usual` spells that list out, and `replaces` names the options that it is made from, which have no effect once a list is given.
      properties:
        id: {$ref: '#/components/schemas/RuleSetId'}
        name: {type: string}
        summary: {type: string}
        version: {type: integer}
        min_seats: {type: integer}
        max_seats: {type: integer}
        deck: {type: array, items: {$ref: '#/components/schemas/Card'}}
        options:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Setting'}
        terms:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Setting'}
        actions: {type: array, items: {type: string}}
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
        presets: {type: array, items: {$ref: '#/components/schemas/Preset'}}
      required: [id, name, summary, version, min_seats, max_seats, deck, options, terms, actions, rules,
        presets]
    RuleSetId:
      type: string
      enum: [standard, celebration, hyperspace, mobile, corellian-spike, black-spire, coruscant-shift,
        centran, kessel]
    RuleSetSummary:
      type: object
      description: '`version` rises with each fix to the rules. Every hand records the one it was played
        by.'
      properties:
        id: {$ref: '#/components/schemas/RuleSetId'}
        name: {type: string}
        summary: {type: string}
        version: {type: integer}
        min_seats: {type: integer}
        max_seats: {type: integer}
      required: [id, name, summary, version, min_seats, max_seats]
    RuleSets:
      type: object
      properties:
        rulesets:
          type: array
          items: {$ref: '#/components/schemas/RuleSetSummary'}
      required: [rulesets]
    RuleSheet:
      type: object
      description: The rules in plain words for exactly these `options`, with nothing that does not apply.
      properties:
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        preset:
          type: [string, 'null']
          description: The preset that has exactly these options, if any.
        title: {type: string}
        options: {$ref: '#/components/schemas/Options'}
        sections:
          type: array
          items: {$ref: '#/components/schemas/SheetSection'}
      required: [ruleset, preset, title, options, sections]
    RuledTransfer:
      type: object
      description: While it is `pending`, it waits for the live hand to end. Then it is `paid` or `owed`.
      properties:
        from: {type: integer}
        to: {type: integer}
        chips: {type: integer}
        pending: {type: boolean}
        paid: {type: integer}
        owed: {type: integer}
      required: [from, to, chips, pending, paid, owed]
    RulesRequest:
      type: object
      description: A table's rules, as a new game takes them.
      properties:
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        levels:
          type: array
          items: {$ref: '#/components/schemas/Level'}
          maxItems: 100
          description: Changes of options on a schedule, such as rising blinds, earliest first.
        ends: {anyOf: [{$ref: '#/components/schemas/Ends'}, {type: 'null'}]}
      additionalProperties: false
    Ruling:
      type: object
      properties:
        outcome: {type: string, enum: [adjusted, dismissed]}
        note: {type: [string, 'null']}
        by:
          type: string
          description: The name of the referee who ruled, or `host`.
        ruled_at: {type: string}
        transfers:
          type: array
          items: {$ref: '#/components/schemas/RuledTransfer'}
      required: [outcome, note, by, ruled_at, transfers]
    RulingRequest:
      type: object
      description: Dismiss a dispute, or adjust it with transfers. A dispute gets one ruling.
      properties:
        outcome: {type: string, enum: [adjusted, dismissed]}
        note: {type: [string, 'null'], maxLength: 2000}
        transfers:
          type: array
          items: {$ref: '#/components/schemas/Transfer'}
          maxItems: 56
      required: [outcome]
      additionalProperties: false
    SabaccAntePaidData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    SabaccAntePaidEvent:
      description: A seat antes to the sabacc pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_ante_paid]}
          data: {$ref: '#/components/schemas/SabaccAntePaidData'}
        required: [type, data]
    SabaccAnteSkippedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SabaccAnteSkippedEvent:
      description: A seat is too short for the sabacc ante, and cannot win the sabacc pot in this hand.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_ante_skipped]}
          data: {$ref: '#/components/schemas/SabaccAnteSkippedData'}
        required: [type, data]
    SabaccFoldFeePaidData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    SabaccFoldFeePaidEvent:
      description: A seat that has folded pays the fee to the sabacc pot.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_fold_fee_paid]}
          data: {$ref: '#/components/schemas/SabaccFoldFeePaidData'}
        required: [type, data]
    SabaccPotRestartedData:
      type: object
      properties: {seats: {type: array, items: {type: integer}}}
      required: [seats]
    SabaccPotRestartedEvent:
      description: The sabacc pot is empty. These seats ante now, and any other player when next dealt
        in.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_pot_restarted]}
          data: {$ref: '#/components/schemas/SabaccPotRestartedData'}
        required: [type, data]
    SabaccPotSentOnData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    SabaccPotSentOnEvent:
      description: At the game's end, a share of the sabacc pot goes to a player who has left (TBL-11).
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_pot_sent_on]}
          data: {$ref: '#/components/schemas/SabaccPotSentOnData'}
        required: [type, data]
    SabaccPotWonData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        rule: {type: string}
      required: [seat, chips, rule]
    SabaccPotWonEvent:
      description: A seat takes the sabacc pot or its share of it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [sabacc_pot_won]}
          data: {$ref: '#/components/schemas/SabaccPotWonData'}
        required: [type, data]
    Script:
      type: object
      description: The top of the deck, the dice and the picks of one hand. Past their ends, chance rules.
      properties:
        cards:
          type: array
          items: {type: string, maxLength: 2000}
          maxItems: 100
        dice:
          type: array
          items: {type: integer, minimum: 1, maximum: 6}
          maxItems: 500
        picks:
          type: array
          items: {type: integer, minimum: 0, maximum: 1000000000}
          maxItems: 500
      additionalProperties: false
    Seat:
      type: object
      properties:
        kind: {type: string, enum: [bot, claimed, empty, given, open]}
        stack: {type: integer}
        name: {type: string}
        player: {type: string}
        since: {type: integer}
        bot: {type: string, enum: [easy, hard]}
        invitation: {type: integer}
        sitting_out: {type: boolean}
        leaving: {type: boolean}
        timeouts: {type: integer}
        incoming: {type: integer}
        kept: {type: integer}
        public_key: {type: string}
        key_reclaimed: {type: boolean}
        owes_blind: {type: boolean}
      required: [kind, stack]
    SeatAccount:
      type: object
      description: What a seat paid and received in a hand, and its stack afterwards.
      properties:
        seat: {type: integer}
        name: {type: string}
        paid: {type: integer}
        received: {type: integer}
        net: {type: integer}
        stack: {type: integer}
      required: [seat, name, paid, received, net, stack]
    SeatCheckedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatCheckedEvent:
      description: A seat stays in and adds nothing.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_checked]}
          data: {$ref: '#/components/schemas/SeatCheckedData'}
        required: [type, data]
    SeatDetails:
      type: object
      description: Facts about a seat that only some rule sets have.
      properties:
        announced:
          type: [integer, 'null']
          description: 'Where totals are announced: the seat''s latest.'
        embargoed: {type: boolean, description: 'Kessel: an Embargo makes it stand.'}
        immune: {type: boolean, description: 'Kessel: Immunity protects it.'}
        imposters:
          type: array
          items: {type: [integer, 'null']}
          description: 'Kessel: the value taken by each Imposter.'
        played_tokens:
          type: array
          items: {type: string}
          description: 'Kessel: those that it has played in this game.'
        standing: {type: boolean, description: 'Kessel: it stood on its last turn.'}
        token_this_turn:
          type: [string, 'null']
          description: 'Kessel: the token that it has just played.'
        tokens:
          type: array
          items: {type: [string, 'null']}
          description: 'Kessel: its tokens. A hidden one is null.'
    SeatFoldedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatFoldedEvent:
      description: A seat leaves the hand, and its cards go face down to the discards.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_folded]}
          data: {$ref: '#/components/schemas/SeatFoldedData'}
        required: [type, data]
    SeatOpenedData:
      type: object
      properties:
        seat: {type: integer}
        invitation: {type: integer}
        name: {type: string}
      required: [seat, invitation]
    SeatOpenedEvent:
      description: A seat waits for whoever brings the join code of this invitation.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_opened]}
          data: {$ref: '#/components/schemas/SeatOpenedData'}
        required: [type, data]
    SeatPassedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatPassedEvent:
      description: In a calling step, a seat leaves the hand uncalled.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_passed]}
          data: {$ref: '#/components/schemas/SeatPassedData'}
        required: [type, data]
    SeatPlays:
      type: object
      description: |-
        Who made a player's actions in the audited hands.

        If the key was `set_on` a `given` or `reclaimed` seat, the host could have set it. `signed` actions have a proof by that key. `unsigned` ones are the server's word, and so are the turns played `by_server`: for a bot, an absent player or one whose time ran out.
      properties:
        seat: {type: integer}
        player: {type: string}
        name: {type: string}
        public_key: {type: [string, 'null']}
        set_on:
          anyOf:
          - {type: string, enum: [claimed, given, reclaimed]}
          - {type: 'null'}
        signed: {type: integer}
        unsigned: {type: integer}
        by_server: {type: integer}
      required: [seat, player, name, public_key, set_on, signed, unsigned, by_server]
    SeatReclaimedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatReclaimedEvent:
      description: A replaced token's join code is used, by the seat's player or by the host, who saw
        it.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_reclaimed]}
          data: {$ref: '#/components/schemas/SeatReclaimedData'}
        required: [type, data]
    SeatRow:
      type: object
      description: An empty seat has no `name`, and an open one no `player`.
      properties:
        player: {type: [string, 'null']}
        name: {type: [string, 'null']}
        account: {type: [string, 'null']}
        stack: {type: integer}
      required: [player, name, account, stack]
    SeatSatInData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatSatInEvent:
      description: A seat is dealt in again from the next hand on.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_sat_in]}
          data: {$ref: '#/components/schemas/SeatSatInData'}
        required: [type, data]
    SeatSatOutData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatSatOutEvent:
      description: A seat is not dealt in from the next hand on.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_sat_out]}
          data: {$ref: '#/components/schemas/SeatSatOutData'}
        required: [type, data]
    SeatStoodData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    SeatStoodEvent:
      description: A seat ends its turn and takes no more cards.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seat_stood]}
          data: {$ref: '#/components/schemas/SeatStoodData'}
        required: [type, data]
    SeatView:
      type: object
      description: '`cards` are oldest first, and a hidden one is null. `stake` includes this round''s
        `bet`.'
      properties:
        seat: {type: integer}
        name: {type: [string, 'null']}
        display_name:
          type: string
          description: 'What prose calls the seat: its `name`, with its number if that is repeated, or
            its number alone if that is missing or invisible.'
        player:
          type: [string, 'null']
          description: One person's stay in this seat, such as `p3`. Secrets are `for` a player.
        kind:
          type: string
          enum: [bot, claimed, empty, given, open]
          description: The host got a `given` seat's token. A `claimed` seat's was got with a join code.
        reclaimed:
          type: boolean
          description: The token of this `claimed` seat was replaced, and claimed again with a code that
            the host saw, so the host may hold it. It stays true for the rest of the player's stay.
        public_key:
          type: [string, 'null']
          description: If set, the seat signs every action with this key.
        bot:
          anyOf:
          - {type: string, enum: [easy, hard]}
          - {type: 'null'}
        state:
          type: string
          enum: [all_in, empty, folded, in_hand, open, out, sitting_out, waiting]
        sitting_out: {type: boolean}
        leaving: {type: boolean}
        stack: {type: integer}
        bet: {type: integer}
        stake: {type: integer}
        cards: {type: array, items: {type: [string, 'null']}}
        field:
          type: array
          items: {type: [string, 'null']}
          description: The interference field, Spike's face-up cards, or a Coruscant Shift selection.
        total: {type: [integer, 'null']}
        hand_name: {type: [string, 'null']}
        details: {$ref: '#/components/schemas/SeatDetails'}
        incoming:
          type: integer
          description: Chips that the host has added, which arrive as this hand ends. Absent if 0.
        awaiting_claim:
          type: boolean
          description: Its token was replaced, and its new join code is unused. Absent if false.
        owes_blind:
          type: boolean
          description: It sat out while the blinds passed, and pays on returning. Absent if false.
      required: [seat, name, display_name, player, kind, reclaimed, public_key, bot, state, sitting_out,
        leaving, stack, bet, stake, cards, field, total, hand_name, details]
    Seated:
      type: object
      description: 'A seat: with its token for whoever claimed or gave it, or else its join code.'
      properties:
        game: {$ref: '#/components/schemas/View'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
        seat: {type: integer}
        seat_token: {type: [string, 'null']}
        join_code: {type: [string, 'null']}
      required: [game, events, receipt, seat, seat_token, join_code]
    SeatedPlayer:
      type: object
      properties: {seat: {type: integer}, display_name: {type: string}}
      required: [seat, display_name]
    Secret:
      type: object
      description: Something hidden. Whoever may not see it gets it without `salt` and `value`.
      properties:
        for:
          type: [string, 'null']
          description: The player who may see it at once, if any.
        hand:
          type: [integer, 'null']
          description: It is revealed with this hand; if null, with the game.
        commit:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: SHA-256 of the salt, then the canonical value.
        salt: {type: string}
        value: {$ref: '#/components/schemas/SecretValue'}
      required: [for, hand, commit]
    SecretValue:
      type: object
      description: What is hidden. Each event says which fields it uses.
      properties:
        token:
          type: string
          enum: [cook-the-books, direct-transaction, embargo, embezzlement, exhaustion, extra-refund,
            free-draw, general-audit, general-tariff, immunity, major-fraud, markdown, prime-sabacc, refund,
            target-audit, target-tariff]
        cards: {type: array, items: {type: string}}
        card: {type: string}
        discard: {examples: ['coins:7'], type: string}
        tokens: {type: array, items: {type: string}}
        positions: {type: array, items: {type: integer}}
        salt: {type: string}
        seed: {type: string}
        script: {$ref: '#/components/schemas/Script'}
        kept: {type: array, items: {type: string}}
    SeedReplacedData: {type: object}
    SeedReplacedEvent:
      description: The operator commits to a new seed for the next hand, as after restoring a backup.
        A secret's `value` has `seed` or `script` or `kept`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [seed_replaced]}
          data: {$ref: '#/components/schemas/SeedReplacedData'}
        required: [type, data]
    SelectAction:
      type: object
      description: Set one to five cards aside, in any order, as the selection that will be scored. Sent
        by a seat, in `coruscant-shift`.
      properties:
        type: {type: string, enum: [select]}
        cards:
          type: array
          items:
            anyOf:
            - {type: string}
            - {type: integer, minimum: -100, maximum: 100}
          maxItems: 5
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, cards]
      additionalProperties: false
    SetAccountAction:
      type: object
      description: Link a present or former player to an account, even once the game has ended. Sent by
        the host, in every rule set.
      properties:
        type: {type: string, enum: [set_account]}
        player:
          type: string
          minLength: 1
          maxLength: 20
          description: A player's id, such as `p3`.
        account:
          type: [string, 'null']
          pattern: ^[A-Za-z0-9_.:@+-]{1,128}$
          description: Your own id for them. Null unlinks.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, player, account]
      additionalProperties: false
    SetKeyAction:
      type: object
      description: Sign every later action of this seat with this key. It cannot be changed or removed.
        Sent by a seat, in every rule set.
      properties:
        type: {type: string, enum: [set_key]}
        public_key:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: An Ed25519 public key, in hex.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, public_key]
      additionalProperties: false
    SetMetadataAction:
      type: object
      description: Replace all of the game's metadata, even once the game has ended. Sent by the host,
        in every rule set.
      properties:
        type: {type: string, enum: [set_metadata]}
        metadata:
          type: object
          maxProperties: 20
          propertyNames: {type: string, minLength: 1, maxLength: 64}
          additionalProperties: {type: string, maxLength: 500}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, metadata]
      additionalProperties: false
    Setting:
      type: object
      description: What may be chosen for an option or a term.
      properties:
        type:
          type: string
          enum: [boolean, integer, choice, list, structure, fine]
        description: {type: string}
        default: {}
        follows:
          type: [string, 'null']
          description: If the default follows another option, how.
        usual:
          description: The list that null stands for, where it stands for one.
        replaces:
          type: array
          items: {type: string}
          description: The options that `usual` is made from. A list overrides them.
        min: {type: integer}
        max: {type: integer}
        nullable: {type: boolean}
        choices:
          type: array
          items:
            anyOf:
            - {type: string}
            - {type: integer}
            - {type: boolean}
        schema:
          type: object
          additionalProperties: true
          description: 'For a list or a structure: its JSON Schema.'
      required: [type]
    Settings:
      type: object
      description: What a game is created with. Only its options can change.
      properties:
        host: {type: string}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        options: {$ref: '#/components/schemas/Options'}
        reveal: {type: string, enum: [after_game, after_hand, referee]}
        turn_seconds: {type: integer}
        auto_deal: {type: boolean}
        scripted: {type: boolean}
        metadata: {type: object, additionalProperties: {type: string}}
        first_dealer: {type: integer}
        wait_for_invited: {type: boolean}
        ends: {$ref: '#/components/schemas/Ends'}
        real_cards: {type: boolean}
        tournament: {$ref: '#/components/schemas/Citation'}
      required: [host, ruleset, options, reveal]
    Settlement:
      type: object
      description: Who is paid what, in order. While a `tie_break` is needed, no chip has moved.
      properties:
        settled: {type: boolean}
        tie_break:
          anyOf:
          - {$ref: '#/components/schemas/TieBreakNeeded'}
          - {type: 'null'}
        winners: {type: array, items: {type: integer}}
        rule: {type: string}
        explanation: {type: string}
        hands: {type: array, items: {$ref: '#/components/schemas/ShownHand'}}
        payments: {type: array, items: {$ref: '#/components/schemas/Payment'}}
        stacks: {type: array, items: {type: integer}}
        sabacc_pot: {type: integer}
      required: [settled, tie_break, winners, rule, explanation, hands, payments, stacks, sabacc_pot]
    SettlementRequest:
      type: object
      description: |-
        A hand played with real cards: the seats dealt in, clockwise, and who dealt and called.

        `dead_chips` are in the hand pot but are nobody's stake, such as the cost of a card.

        In `coruscant-shift`: What the gold and silver dice show: the total to aim for, and the suit that breaks ties. It needs `target` and `suit`.

        In `kessel`: `tokens` are the shift tokens in force. Prime Sabacc comes with its pair: prime-sabacc:5.
      properties:
        seats:
          type: array
          items: {$ref: '#/components/schemas/PlayedSeat'}
          minItems: 2
          maxItems: 8
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        dealer:
          type: integer
          minimum: 0
          maximum: 7
          description: By default, `0`.
        caller: {type: [integer, 'null'], minimum: 0, maximum: 7}
        sabacc_pot:
          type: integer
          minimum: 0
          maximum: 1000000000000000
          description: By default, `0`.
        dead_chips:
          type: integer
          minimum: 0
          maximum: 1000000000000000
          description: By default, `0`.
        target: {type: integer, enum: [-10, -5, 0, 5, 10]}
        suit: {type: string, enum: [circle, square, triangle]}
        tokens:
          type: array
          items: {type: string, maxLength: 64}
          maxItems: 16
      required: [seats]
      additionalProperties: false
    Share:
      type: object
      description: A token that reads one hand of this game.
      properties:
        token: {type: string}
        game: {type: string}
        hand: {type: integer}
      required: [token, game, hand]
    ShareOfPot:
      type: object
      description: A fine that is a percentage, rounded up.
      properties:
        percent: {type: integer, minimum: 0, maximum: 100}
        of: {type: string, enum: [hand_pot, sabacc_pot]}
      required: [percent, of]
      additionalProperties: false
    SheetItem:
      type: object
      description: One entry of a list, such as a play or a hand. An `example` is card codes.
      properties:
        name: {type: [string, 'null']}
        text: {type: string}
        example: {type: array, items: {type: string}}
      required: [name, text]
    SheetSection:
      type: object
      description: Some `paragraphs`, and then a list of `items`, which is numbered if it is `ordered`.
      properties:
        id:
          type: string
          description: Such as `aim`, `turn`, `hands` or `ties`.
        heading: {type: string}
        paragraphs: {type: array, items: {type: string}}
        items: {type: array, items: {$ref: '#/components/schemas/SheetItem'}}
        ordered: {type: boolean}
      required: [id, heading, paragraphs, items, ordered]
    ShiftTokenPlayedData:
      type: object
      properties:
        seat: {type: integer}
        token: {type: string}
        target: {type: integer}
      required: [seat, token]
    ShiftTokenPlayedEvent:
      description: A seat spends a shift token. Any cards, chips or dice that it moves have their own
        events.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [shift_token_played]}
          data: {$ref: '#/components/schemas/ShiftTokenPlayedData'}
        required: [type, data]
    ShiftTokensReturnedData:
      type: object
      properties: {seat: {type: integer}}
      required: [seat]
    ShiftTokensReturnedEvent:
      description: Before the first deal, a change of options makes a seat give its shift tokens back.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [shift_tokens_returned]}
          data: {$ref: '#/components/schemas/ShiftTokensReturnedData'}
        required: [type, data]
    ShiftTokensTakenData:
      type: object
      properties:
        seat: {type: integer}
        count: {type: integer}
        dealt: {type: boolean}
      required: [seat, count]
    ShiftTokensTakenEvent:
      description: A seat picks a shift token, or is `dealt` its set. Their secret serves the whole game.
        A secret's `value` has `tokens`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [shift_tokens_taken]}
          data: {$ref: '#/components/schemas/ShiftTokensTakenData'}
        required: [type, data]
    ShownHand:
      type: object
      description: A hand as it was finally judged.
      properties:
        seat: {type: integer}
        cards: {type: array, items: {type: string}}
        name: {type: string}
        total: {type: integer}
        details: {$ref: '#/components/schemas/HandDetails'}
      required: [seat, cards, name, total]
    Signature:
      type: object
      description: Ed25519, in hex, by the key with this id.
      properties: {key: {type: string}, value: {type: string}}
      required: [key, value]
    SitInAction:
      type: object
      description: Be dealt in again from the next hand. Sent by a seat, in every rule set.
      properties:
        type: {type: string, enum: [sit_in]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    SitOutAction:
      type: object
      description: Miss the hands after this one. In a knock-out, the server plays them for the seat.
        Sent by a seat, in every rule set.
      properties:
        type: {type: string, enum: [sit_out]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    SpareCardDiscardedData:
      type: object
      properties: {seat: {type: integer}, card: {type: string}}
      required: [seat, card]
    SpareCardDiscardedEvent:
      description: After a draw, a seat lays a card face up. Whether it was the one just drawn is not
        said.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [spare_card_discarded]}
          data: {$ref: '#/components/schemas/SpareCardDiscardedData'}
        required: [type, data]
    SpendingReportedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    SpendingReportedEvent:
      description: What a seat paid for cards in a reported hand. It is no part of its stake.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [spending_reported]}
          data: {$ref: '#/components/schemas/SpendingReportedData'}
        required: [type, data]
    StacksCountedData:
      type: object
      properties:
        stacks: {type: array, items: {type: integer}}
        sabacc_pot: {type: integer}
      required: [stacks, sabacc_pot]
    StacksCountedEvent:
      description: The table has counted its chips. `stacks` has one entry for each seat.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [stacks_counted]}
          data: {$ref: '#/components/schemas/StacksCountedData'}
        required: [type, data]
    StaffList:
      type: object
      description: Oldest first.
      properties:
        staff: {type: array, items: {$ref: '#/components/schemas/StaffMember'}}
      required: [staff]
    StaffMember:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        role: {type: string, enum: [referee, viewer]}
        created_at: {type: string}
      required: [id, name, role, created_at]
    StaffRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: It stays in the record of each game they act in.
        role: {type: string, enum: [viewer, referee]}
      required: [name, role]
      additionalProperties: false
    StakeReportedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    StakeReportedEvent:
      description: All that a seat staked in a reported hand, beyond its hand ante.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [stake_reported]}
          data: {$ref: '#/components/schemas/StakeReportedData'}
        required: [type, data]
    Stakes:
      type: object
      description: What the seat on turn may put in. With no `min_to`, it may not bet or raise.
      properties:
        to_call: {type: integer}
        min_to: {type: [integer, 'null']}
        max_to: {type: [integer, 'null']}
        step:
          type: integer
          description: If present, `to` must be a multiple of it, or else `max_to`.
      required: [to_call, min_to, max_to]
    StandAction:
      type: object
      description: Take no more cards, and end the turn. Sent by a seat, in `standard`, `celebration`,
        `hyperspace`, `mobile`, `corellian-spike`, `black-spire`, `centran`, `kessel`.
      properties:
        type: {type: string, enum: [stand]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    StandingReport:
      type: object
      description: Who reported a hand (a `seat`, or else the host), and what a withdrawal must put back.
      properties:
        hand: {type: integer}
        seat: {type: integer}
        played_at: {type: string}
        last_result: {$ref: '#/components/schemas/Result'}
        sabacc_pot: {type: integer}
        anted: {type: array, items: {type: string}}
        yet_to_deal: {type: array, items: {type: string}}
        places: {type: integer}
        played_ms: {type: integer}
        levels: {type: array, items: {$ref: '#/components/schemas/Level'}}
        replaced_options: {$ref: '#/components/schemas/Options'}
        took_host_change: {type: boolean}
      required: [hand]
    StartRoundTournamentAction:
      type: object
      description: Start the next round. `tables` lists each table's entrants by seat, in place of a draw.
      properties:
        type: {type: string, enum: [start_round]}
        tables:
          type: [array, 'null']
          items:
            type: array
            items: {type: integer, minimum: 1, maximum: 1000}
            maxItems: 8
          maxItems: 500
      required: [type]
      additionalProperties: false
    Stats:
      type: object
      description: Each is a number of hands. Divide it by its entry in `chances` for a rate.
      properties:
        hands: {type: integer}
        showdowns: {type: integer}
        showdowns_won: {type: integer}
        folds: {type: integer, description: A junk is a fold.}
        raises:
          type: integer
          description: Hands in which it raised a bet at least once.
        bomb_outs: {type: integer}
        sabacc_pots:
          type: integer
          description: Hands in which it won all or part of that pot.
        time_outs:
          type: integer
          description: Hands in which its time ran out at least once.
        named_hands:
          type: object
          additionalProperties: {type: integer}
          description: What it held at showdowns, commonest first.
        chances: {$ref: '#/components/schemas/Chances'}
      required: [hands, showdowns, showdowns_won, folds, raises, bomb_outs, sabacc_pots, time_outs, named_hands,
        chances]
    Stirring:
      type: object
      description: The seats whose entropy went into a deal. The last of them had the last word.
      properties:
        hand: {type: integer}
        seats: {type: array, items: {type: integer}}
      required: [hand, seats]
    StockReducedData:
      type: object
      properties: {seat: {type: integer}, chips: {type: integer}}
      required: [seat, chips]
    StockReducedEvent:
      description: Before the first deal, the host lowers `starting_chips`, and the difference leaves.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [stock_reduced]}
          data: {$ref: '#/components/schemas/StockReducedData'}
        required: [type, data]
    SwapAction:
      type: object
      description: Take the top discard, and discard `card` from the hand in its place. Sent by a seat,
        in `corellian-spike`, `black-spire`.
      properties:
        type: {type: string, enum: [swap]}
        card:
          anyOf:
          - {type: string}
          - {type: integer, minimum: -100, maximum: 100}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, card]
      additionalProperties: false
    Table:
      type: object
      properties:
        settings: {$ref: '#/components/schemas/Settings'}
        status: {type: string, enum: [active, ended, paused]}
        seats: {type: array, items: {$ref: '#/components/schemas/Seat'}}
        hand: {type: integer}
        dealer: {type: [integer, 'null']}
        sabacc_pot: {type: integer}
        players: {type: integer}
        invitations: {type: integer}
        disputes: {type: integer}
        ending: {type: boolean}
        entropy: {type: array, items: {$ref: '#/components/schemas/Entropy'}}
        token_versions: {type: object, additionalProperties: {type: integer}}
        open_disputes: {type: array, items: {$ref: '#/components/schemas/OpenDispute'}}
        due_transfers: {type: array, items: {$ref: '#/components/schemas/DueTransfer'}}
        last_result: {$ref: '#/components/schemas/Result'}
        winners: {type: array, items: {type: integer}}
        own: {type: object, additionalProperties: true}
        levels: {type: array, items: {$ref: '#/components/schemas/Level'}}
        changed_options: {$ref: '#/components/schemas/Options'}
        replaced_options: {$ref: '#/components/schemas/Options'}
        anted: {type: array, items: {type: string}}
        yet_to_deal: {type: array, items: {type: string}}
        places: {type: array, items: {$ref: '#/components/schemas/Placing'}}
        timer: {$ref: '#/components/schemas/Timer'}
        voids: {type: integer}
        reports:
          type: array
          items: {$ref: '#/components/schemas/StandingReport'}
        withdrawn: {type: array, items: {type: integer}}
        end_due: {type: boolean}
        withdrawn_ms: {type: integer}
        merged_level: {$ref: '#/components/schemas/Level'}
        held: {type: boolean}
        departures:
          type: array
          items:
            type: array
            minItems: 2
            maxItems: 2
            prefixItems:
            - {type: integer}
            - {type: integer}
      required: [settings, status, seats, hand, dealer, sabacc_pot, players]
    TakeAction:
      type: object
      description: Take the top discard, and give up nothing. Sent by a seat, in `corellian-spike`, `black-spire`.
      properties:
        type: {type: string, enum: [take]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    TargetSetData:
      type: object
      properties:
        target: {type: integer, enum: [-10, -5, 0, 5, 10]}
        suit: {type: string, enum: [circle, square, triangle]}
      required: [target, suit]
    TargetSetEvent:
      description: The gold die gives the hand its `target`, and the silver die its `suit`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [target_set]}
          data: {$ref: '#/components/schemas/TargetSetData'}
        required: [type, data]
    TaxPaidData:
      type: object
      properties:
        seat: {type: integer}
        chips: {type: integer}
        rule: {type: string}
      required: [seat, chips, rule]
    TaxPaidEvent:
      description: Chips from a seat's stock leave the game.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [tax_paid]}
          data: {$ref: '#/components/schemas/TaxPaidData'}
        required: [type, data]
    Ticket:
      type: object
      description: Pass `ticket` in the query of this game's events. A stream that it opened outlives
        it.
      properties: {ticket: {type: string}, expires_at: {type: string}}
      required: [ticket, expires_at]
    TieBreakNeeded:
      type: object
      description: Post the hand again with one more of this field for each of these seats.
      properties:
        seats: {type: array, items: {type: integer}}
        field: {type: string, enum: [tie_cards, tie_dice]}
      required: [seats, field]
    TieComparison:
      description: A comparison between hands of one name, with its settings (HOU-15).
      type: object
      properties:
        by:
          type: string
          enum: [low_key, high_key, positive_total, more_cards, high_positive_sum, low_positive_sum, high_positive_card,
            low_positive_card, high_size, one_suit, suit]
        only:
          type: string
          enum: [nulrhek]
          description: Compare only such hands.
        all:
          type: boolean
          description: Compare every card from the top, not just the first.
        order:
          type: array
          items:
            type: string
            enum: [coins, flasks, sabres, staves, circle, square, triangle]
          minItems: 1
          maxItems: 4
          description: 'For `suit`: every suit, best first.'
      required: [by]
      additionalProperties: false
    Timer:
      type: object
      description: How long the game had been played at `read_at`, which is absent while the timer stands.
      properties: {played_ms: {type: integer}, read_at: {type: string}}
    TimerReadData:
      type: object
      properties: {timer: {$ref: '#/components/schemas/Timer'}}
      required: [timer]
    TimerReadEvent:
      description: How long a timed game has been played. It is read as a hand ends, and around a pause.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [timer_read]}
          data: {$ref: '#/components/schemas/TimerReadData'}
        required: [type, data]
    TokenReplacedData:
      type: object
      properties:
        holder: {type: string}
        version: {type: integer}
        invitation: {type: integer}
      required: [holder, version]
    TokenReplacedEvent:
      description: The token of a player, or of "spectator", ends. A claimed seat must be claimed again.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [token_replaced]}
          data: {$ref: '#/components/schemas/TokenReplacedData'}
        required: [type, data]
    TokenRequest:
      type: object
      description: 'Whose token to replace: a `seat`''s, a seated `player`''s, or the `spectator` token.'
      properties:
        seat: {type: [integer, 'null'], minimum: 0, maximum: 7}
        player:
          type: [string, 'null']
          minLength: 1
          maxLength: 20
          description: A seated player's id, such as `p3`.
        spectator: {type: boolean, description: 'By default, `false`.'}
      additionalProperties: false
    TotalAnnouncedData:
      type: object
      properties: {seat: {type: integer}, total: {type: integer}}
      required: [seat, total]
    TotalAnnouncedEvent:
      description: The server announces a seat's total after the deal.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [total_announced]}
          data: {$ref: '#/components/schemas/TotalAnnouncedData'}
        required: [type, data]
    TotalChance:
      type: object
      description: The chance of one total under a hand name.
      properties:
        probability: {type: number}
        fraction: {type: string}
        total: {type: integer}
      required: [probability, fraction, total]
    TournamentActed:
      type: object
      description: The tournament after a command, the events that it appended, and the receipt for them.
      properties:
        tournament: {$ref: '#/components/schemas/TournamentSeen'}
        events:
          type: array
          items: {type: object, additionalProperties: true}
          description: Each is as a game's event is, with the round as its `hand`.
        receipt: {$ref: '#/components/schemas/Receipt'}
      required: [tournament, events, receipt]
    TournamentAction:
      description: What the host or an entrant asks of a tournament.
      oneOf:
      - {$ref: '#/components/schemas/StartRoundTournamentAction'}
      - {$ref: '#/components/schemas/EndRoundTournamentAction'}
      - {$ref: '#/components/schemas/PauseTournamentAction'}
      - {$ref: '#/components/schemas/ResumeTournamentAction'}
      - {$ref: '#/components/schemas/WithdrawTournamentAction'}
      - {$ref: '#/components/schemas/EntropyTournamentAction'}
      - {$ref: '#/components/schemas/EndTournamentAction'}
      discriminator:
        propertyName: type
        mapping:
          start_round: '#/components/schemas/StartRoundTournamentAction'
          end_round: '#/components/schemas/EndRoundTournamentAction'
          pause: '#/components/schemas/PauseTournamentAction'
          resume: '#/components/schemas/ResumeTournamentAction'
          withdraw: '#/components/schemas/WithdrawTournamentAction'
          entropy: '#/components/schemas/EntropyTournamentAction'
          end: '#/components/schemas/EndTournamentAction'
    TournamentCounts:
      type: object
      description: How much was audited, in the tournament's own log and at its tables.
      properties:
        events: {type: integer}
        tables: {type: integer}
        hands: {type: integer}
        voided_hands: {type: integer}
        replaced_seeds: {type: integer}
    TournamentEventsPage:
      type: object
      description: For more, pass `next` as `after`; it is null on the last page.
      properties:
        events:
          type: array
          items: {type: object, additionalProperties: true}
          description: Each is as a game's event is, with the round as its `hand`.
        next: {type: [integer, 'null']}
        history:
          type: array
          items: {$ref: '#/components/schemas/Line'}
          description: 'With `include=text`: a line for each of `events`.'
      required: [events, next]
    TournamentKeys:
      type: object
      description: Entrant 1's token comes first, and a bot's is null. Only an `open` one has a join code.
      properties:
        entrant_tokens: {type: array, items: {type: [string, 'null']}}
        spectator_token: {type: string}
        join_code: {type: [string, 'null']}
      required: [entrant_tokens, spectator_token, join_code]
    TournamentMade:
      type: object
      description: A new tournament. Entrant 1's token comes first. Only an `open` one has a join code.
      properties:
        entrant_tokens: {type: array, items: {type: [string, 'null']}}
        spectator_token: {type: string}
        join_code: {type: [string, 'null']}
        tournament: {$ref: '#/components/schemas/TournamentSeen'}
      required: [entrant_tokens, spectator_token, join_code, tournament]
    TournamentReport:
      type: object
      description: |-
        Each check covers the tournament's own log and every table, and `shuffle` the draws too.

        The `seq` of a finding or a reason is an event of the tournament's log: for a table, the one that drew or closed it. The earliest finding comes first.
      properties:
        verdict: {type: string, enum: [failed, partly_verified, verified]}
        checks: {$ref: '#/components/schemas/Checks'}
        findings: {type: array, items: {$ref: '#/components/schemas/Finding'}}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}}
        tournament: {type: [string, 'null']}
        last_seq: {type: integer}
        counts: {$ref: '#/components/schemas/TournamentCounts'}
        account:
          type: array
          items: {type: string}
          description: Where every chip went, in sentences. Empty if the audit failed.
        chips:
          anyOf:
          - {$ref: '#/components/schemas/ChipAccount'}
          - {type: 'null'}
        standings:
          type: array
          items: {$ref: '#/components/schemas/EntrantStanding'}
      required: [verdict, checks, findings, reasons, tournament, last_seq, counts, account, chips, standings]
    TournamentRow:
      type: object
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        status: {type: string, enum: [break, ended, playing, registering]}
        round: {type: integer}
        entrants: {type: integer, description: How many have entered.}
        created_at: {type: string}
        metadata: {type: object, additionalProperties: {type: string}}
      required: [id, name, ruleset, status, round, entrants, created_at, metadata]
    TournamentSeen:
      type: object
      description: '`standings` lists every entrant, best first, with the stack that its last hand left
        it.'
      properties:
        id: {type: string}
        seq: {type: integer}
        head: {type: [string, 'null']}
        name: {type: [string, 'null']}
        status: {type: string, enum: [break, ended, playing, registering]}
        paused: {type: boolean}
        round: {type: integer}
        stage:
          type: [integer, 'null']
          description: Which of `rounds` the latest round follows, from 0.
        next_round_at: {type: [string, 'null']}
        entries_open: {type: boolean}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        cards: {type: string, enum: [dealt, real]}
        stack: {type: integer}
        table_size: {type: integer}
        rounds: {type: array, items: {$ref: '#/components/schemas/Round'}}
        points: {type: array, items: {type: integer}}
        metadata: {type: object, additionalProperties: {type: string}}
        tables:
          type: array
          items: {$ref: '#/components/schemas/TournamentTable'}
        standings:
          type: array
          items: {$ref: '#/components/schemas/EntrantStanding'}
        chips: {$ref: '#/components/schemas/ChipAccount'}
        you:
          $ref: '#/components/schemas/OwnEntry'
          description: Only for an entrant's token.
      required: [id, seq, head, name, status, paused, round, stage, next_round_at, entries_open, ruleset,
        cards, stack, table_size, rounds, points, metadata, tables, standings, chips]
    TournamentTable:
      type: object
      properties:
        table: {type: integer}
        game: {type: string}
        entrants:
          type: array
          items: {type: integer}
          description: By seat.
        status: {type: string, enum: [ended, playing]}
        hands: {type: integer, description: How many it has finished.}
      required: [table, game, entrants, status, hands]
    TournamentsPage:
      type: object
      description: Newest first. For more, pass `next` as `after`; it is null on the last page.
      properties:
        tournaments:
          type: array
          items: {$ref: '#/components/schemas/TournamentRow'}
        next: {type: [string, 'null']}
      required: [tournaments, next]
    TradeAction:
      type: object
      description: Discard an unprotected card, then take the top card. Sent by a seat, in `standard`,
        `celebration`, `hyperspace`, `mobile`, `centran`.
      properties:
        type: {type: string, enum: [trade]}
        card:
          anyOf:
          - {type: string}
          - {type: integer, minimum: -100, maximum: 100}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, card]
      additionalProperties: false
    Transfer:
      type: object
      description: Chips between the players who had these seats in the disputed hand.
      properties:
        from: {type: integer, minimum: 0, maximum: 7}
        to: {type: integer, minimum: 0, maximum: 7}
        chips: {type: integer, minimum: 1, maximum: 1000000000000}
      required: [from, to, chips]
      additionalProperties: false
    TransferSettledData:
      type: object
      properties:
        dispute: {type: integer}
        hand: {type: integer}
        transfer: {$ref: '#/components/schemas/Transfer'}
        paid: {type: integer}
        owed: {type: integer}
      required: [dispute, hand, transfer, paid, owed]
    TransferSettledEvent:
      description: The oldest due transfer is `paid` from stack to stack. What cannot be is `owed`.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [transfer_settled]}
          data: {$ref: '#/components/schemas/TransferSettledData'}
        required: [type, data]
    TurnStartedData:
      type: object
      properties:
        seat: {type: [integer, 'null']}
        phase: {type: string}
        deadline: {type: string}
      required: [seat, phase]
    TurnStartedEvent:
      description: It is this seat's turn until `deadline`; with no seat, no hand can be dealt.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [turn_started]}
          data: {$ref: '#/components/schemas/TurnStartedData'}
        required: [type, data]
    TurnTimedOutData:
      type: object
      properties:
        seat: {type: integer}
        cause: {type: string, enum: [away, clock]}
      required: [seat, cause]
    TurnTimedOutEvent:
      description: The server plays this turn, as the seat's time ran out or its player is away.
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        properties:
          type: {type: string, enum: [turn_timed_out]}
          data: {$ref: '#/components/schemas/TurnTimedOutData'}
        required: [type, data]
    Verdict:
      type: object
      description: |-
        Each of `hands` has its `total`, `name` and `bombed`. `winners` are indexes into them.

        With a `tie_break`, the `winners` are only tied for best. With none, they share the win.
      properties:
        hands: {type: array, items: {$ref: '#/components/schemas/JudgedHand'}}
        winners: {type: array, items: {type: integer}}
        rule: {type: string}
        explanation: {type: string}
        tie_break:
          anyOf:
          - {$ref: '#/components/schemas/VerdictTieBreak'}
          - {type: 'null'}
      required: [hands, winners, rule, explanation, tie_break]
    VerdictRequest:
      type: object
      description: |-
        One to eight hands, of card codes or bare values.

        In `coruscant-shift`: What the gold and silver dice show: the total to aim for, and the suit that breaks ties. It needs `target` and `suit`.

        In `kessel`: `tokens` are the shift tokens in force. Prime Sabacc comes with its pair: prime-sabacc:5.
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              anyOf:
              - {type: string, maxLength: 64}
              - {type: integer, minimum: -100, maximum: 100}
            maxItems: 100
          minItems: 1
          maxItems: 8
        ruleset:
          $ref: '#/components/schemas/RuleSetId'
          description: By default, `"standard"`.
        preset: {anyOf: [{$ref: '#/components/schemas/PresetId'}, {type: 'null'}]}
        options: {$ref: '#/components/schemas/Options'}
        target: {type: integer, enum: [-10, -5, 0, 5, 10]}
        suit: {type: string, enum: [circle, square, triangle]}
        tokens:
          type: array
          items: {type: string, maxLength: 64}
          maxItems: 16
      required: [hands]
      additionalProperties: false
    VerdictTieBreak:
      type: object
      description: These `hands` are tied, and none has won yet. `next_step` says how to break the tie.
      properties:
        hands: {type: array, items: {type: integer}}
        method:
          type: string
          enum: [blind_draw, dice, extra_cards, sabacc_pot]
        next_step: {type: string}
      required: [hands, method, next_step]
    View:
      type: object
      description: A game as one viewer sees it. Each of `legal_actions` can be posted as it is.
      properties:
        id: {type: string}
        ruleset: {$ref: '#/components/schemas/RuleSetId'}
        options:
          $ref: '#/components/schemas/Options'
          description: Every option's value in the hand in play, or else in the last one.
        pending_options:
          $ref: '#/components/schemas/Options'
          description: The values that change at the next deal, by a level or by the host.
        next_level: {anyOf: [{$ref: '#/components/schemas/Level'}, {type: 'null'}]}
        wait_for_invited: {type: boolean}
        reveal: {type: string, enum: [after_game, after_hand, referee]}
        turn_seconds: {type: [integer, 'null']}
        auto_deal: {type: boolean}
        metadata: {type: object, additionalProperties: {type: string}}
        status: {type: string, enum: [active, ended, paused]}
        ending:
          type: boolean
          description: The game will end after the hand in play.
        scripted:
          type: boolean
          description: The host chose cards, dice or picks in advance.
        seq:
          type: integer
          description: The last event that this view includes.
        head:
          type: [string, 'null']
          description: The hash of event `seq`, which a proof signs. It is null where there is no such
            event, as in a what-if, and in the library until a seat has a key.
        hand:
          type: integer
          description: The hand in play, or else the last one dealt; 0 before the first.
        round: {type: [integer, 'null']}
        phase:
          type: string
          description: '`between_hands`, `ended`, or one of the rule set''s, such as `betting`.'
        dealer: {type: [integer, 'null']}
        turn:
          type: [integer, 'null']
          description: Who is to play. Between hands it is the next dealer, or null if there is none.
        deadline:
          type: [string, 'null']
          description: When the server will play this turn, at a table with a clock.
        hand_pot: {type: integer, description: It includes this round's bets.}
        sabacc_pot: {type: integer}
        pots:
          type: array
          items: {$ref: '#/components/schemas/Pot'}
          description: The hand pot, as the main pot and then the side pots.
        piles:
          type: object
          additionalProperties: {$ref: '#/components/schemas/PileView'}
        dice:
          type: array
          items: {type: integer}
          description: The last roll of this hand.
        details: {$ref: '#/components/schemas/ViewDetails'}
        seats: {type: array, items: {$ref: '#/components/schemas/SeatView'}}
        you:
          type: [integer, 'null']
          description: The viewer's seat; null for the host and for spectators.
        total:
          type: [integer, 'null']
          description: Of the viewer's cards, those in the interference field included.
        hand_name: {type: [string, 'null']}
        betting:
          anyOf:
          - {$ref: '#/components/schemas/Stakes'}
          - {type: 'null'}
          description: Null unless it is the viewer's turn to bet.
        legal_actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          description: The viewer's plays. A bet or raise is listed once, at its smallest.
        last_hand:
          anyOf:
          - {$ref: '#/components/schemas/ResultView'}
          - {type: 'null'}
        winners:
          type: array
          items: {type: integer}
          description: Of the whole game, in Kessel and in a knock-out.
        places:
          type: array
          items: {$ref: '#/components/schemas/Placing'}
          description: In Kessel and in a knock-out, the players who have finished, best first.
        history:
          type: array
          items: {$ref: '#/components/schemas/Line'}
          description: 'From `GET /v1/games/{game}?include=text` only: a line for each event since the
            latest deal, or for the last 1,000 of them.'
        ruled_out:
          type: array
          items: {type: string}
          description: Those of `add_chips`, `change_options`, `sit_out` and `open_seat` (a new seat)
            that this game's rules refuse now, as in Kessel or a knock-out. Absent if there are none.
        ruled_out_by_deal:
          type: array
          items: {type: string}
          description: Before the first deal, those that it will add to `ruled_out`.
        tournament:
          type: string
          description: The id of its tournament, if it has one.
        real_cards:
          $ref: '#/components/schemas/RealCards'
          description: Only in a game with real cards.
        rules_version:
          type: integer
          description: Only in a game that plays by an earlier version of the rules.
        ends: {$ref: '#/components/schemas/Ends'}
        hands_left:
          type: integer
          description: If the game `ends` by hands, how many are still to be finished.
        timer:
          $ref: '#/components/schemas/Timer'
          description: Only in a game that ends, or changes level, by the clock.
      required: [id, ruleset, options, pending_options, next_level, wait_for_invited, reveal, turn_seconds,
        auto_deal, metadata, status, ending, scripted, seq, head, hand, round, phase, dealer, turn, deadline,
        hand_pot, sabacc_pot, pots, piles, dice, details, seats, you, total, hand_name, betting, legal_actions,
        last_hand, winners, places]
    ViewDetails:
      type: object
      description: Public facts that only some rule sets have.
      properties:
        caller:
          type: [integer, 'null']
          description: 'Classic: the seat that called the hand.'
        peeking:
          type: [integer, 'null']
          description: 'Spike with a `peek`: the seat that has drawn, and must keep or discard.'
        prime:
          type: [integer, 'null']
          description: 'Kessel: the pair that Prime Sabacc has made the best.'
        step_index:
          type: integer
          description: 'If this phase is repeated: the step''s place in `round` or `opening`, from 0.'
        suit:
          type: [string, 'null']
          description: 'Coruscant Shift: the suit that breaks ties.'
        target:
          type: [integer, 'null']
          description: 'Coruscant Shift: the total to aim for.'
        tokens_in_force:
          type: array
          items: {type: string}
          description: 'Kessel: the tokens that bind this hand.'
    Viewer:
      type: object
      properties:
        role: {type: string, enum: [host, seat, spectator]}
        player: {type: string}
      required: [role]
    VoidHandAction:
      type: object
      description: Call off the hand in play, and give every chip back. Sent by the host or the referee,
        in every rule set.
      properties:
        type: {type: string, enum: [void_hand]}
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type]
      additionalProperties: false
    Webhook:
      type: object
      properties:
        id: {type: string}
        url:
          type: string
          description: Empty if its stored copy is damaged. Delete such a webhook.
        events:
          type: [array, 'null']
          items: {type: string}
          description: Null stands for every type of event.
        created_at: {type: string}
        status:
          type: string
          enum: [active, given_up, gone, key_ended, paused]
          description: '`gone` after a 410, `given_up` once an item is seven days late, and `key_ended`
            once the app key was rotated or revoked. In a restored database it is `paused`. Only an `active`
            one is called. Any other keeps its backlog until it is resumed.'
        backlog:
          type: integer
          description: How many items it has yet to deliver.
        last_error: {type: [string, 'null']}
        last_error_at: {type: [string, 'null']}
        include:
          anyOf:
          - {type: string, enum: [tournaments]}
          - {type: 'null'}
      required: [id, url, events, created_at, status, backlog, last_error, last_error_at, include]
    WebhookList:
      type: object
      properties:
        webhooks: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
      required: [webhooks]
    WebhookRequest:
      type: object
      properties:
        url:
          type: string
          minLength: 1
          maxLength: 2000
          description: An https URL with a public address. In the operator's own networks, http will do.
        events:
          type: [array, 'null']
          items:
            type: string
            enum: [account_set, action_signed, bet_called, bet_made, bet_raised, bet_returned, blind_card_drawn,
              blind_missed, blind_posted, card_cost_paid, card_dealt_up, card_drawn, card_kept, card_placed_up,
              card_protected, card_turned_up, cards_dealt, cards_discarded, cards_laid_down, cards_selected,
              cards_shown, chip_embezzled, chip_invested, chips_added, chips_requested, clock_restarted,
              deals_held, dice_rolled, discard_pile_started, discard_taken, dispute_opened, dispute_ruled,
              draw_entropy_added, draw_seed_replaced, end_reached, end_requested, entrant_cut, entrant_entered,
              entrant_placed, entrant_withdrew, entropy_added, extra_card_dealt, fine_paid, fold_fee_paid,
              game_created, game_ended, game_paused, game_resumed, hand_ante_paid, hand_called, hand_disclosed,
              hand_ended, hand_exhausted, hand_started, hand_voided, hands_exchanged, imposter_valued,
              investment_lost, investment_returned, key_set, leave_requested, metadata_set, missed_blind_paid,
              options_changed, phase_started, pile_drawn_from, pile_shuffled, player_eliminated, player_left,
              player_placed, player_returned, player_seated, pot_forfeited, pot_won, prime_named, report_withdrawn,
              round_closed, round_end_requested, round_started, sabacc_ante_paid, sabacc_ante_skipped,
              sabacc_fold_fee_paid, sabacc_pot_restarted, sabacc_pot_sent_on, sabacc_pot_won, seat_checked,
              seat_folded, seat_opened, seat_passed, seat_reclaimed, seat_sat_in, seat_sat_out, seat_stood,
              seed_replaced, shift_token_played, shift_tokens_returned, shift_tokens_taken, spare_card_discarded,
              spending_reported, stacks_counted, stake_reported, stock_reduced, table_closed, table_drawn,
              target_set, tax_paid, timer_read, token_replaced, total_announced, tournament_created, tournament_ended,
              tournament_paused, tournament_resumed, transfer_settled, turn_started, turn_timed_out]
          minItems: 1
          maxItems: 200
          description: Send only the items that have an event of one of these types.
        include:
          anyOf:
          - {type: string, enum: [tournaments]}
          - {type: 'null'}
          description: With `tournaments`, their own items are sent too, as `tournament.updated`. Naming
            one of their `events` implies it.
      required: [url]
      additionalProperties: false
    WhatIf:
      type: object
      description: What would have followed. None of it is in the record, whatever its `seq`.
      properties:
        game:
          $ref: '#/components/schemas/View'
          description: Every card is open, and `you` is the seat on turn. No turn means the hand is over.
        history: {type: array, items: {$ref: '#/components/schemas/Line'}}
        plays:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          description: The plays that were made, then those of `finish`.
      required: [game, history, plays]
    WhatIfRequest:
      type: object
      description: Other plays, from one step of a finished hand.
      properties:
        at:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: The last event to keep. A seat must be to play after it.
        plays:
          type: array
          items: {$ref: '#/components/schemas/Action'}
          maxItems: 1000
          description: Each is made by whoever is on turn.
        finish:
          anyOf:
          - {type: string, enum: [easy, hard, as_played]}
          - {type: 'null'}
          description: Who plays the rest of the hand. With `as_played`, every seat repeats its real plays
            wherever they are legal, and `hard` makes the others.
      required: [at]
      additionalProperties: false
    WithdrawReportAction:
      type: object
      description: Undo the latest report that stands. Both stay in the log, and its number is not reused.
        Sent by the host or the referee, in every rule set.
      properties:
        type: {type: string, enum: [withdraw_report]}
        hand:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The view's `real_cards.standing.hand`.
        seen_seq:
          type: [integer, 'null']
          minimum: 0
          maximum: 9007199254740991
          description: The view's `seq`. A play is `stale` if another has happened since, and a host's
            action for a `seat` is if that seat has changed hands.
        proof:
          anyOf:
          - {$ref: '#/components/schemas/Proof'}
          - {type: 'null'}
          description: From a seat with a key.
        label:
          type: [string, 'null']
          maxLength: 2000
          description: With `include=text`, up to 80 characters for a button. Posted back, it is ignored.
      required: [type, hand]
      additionalProperties: false
    WithdrawTournamentAction:
      type: object
      description: Leave the tournament. The host names the `entrant`.
      properties:
        type: {type: string, enum: [withdraw]}
        entrant: {type: [integer, 'null'], minimum: 1, maximum: 1000}
      required: [type]
      additionalProperties: false
  examples:
    not_your_turn:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: not_your_turn
        detail: It is the turn of seat 1.
        rule: TBL-1
    forbidden:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: forbidden
        detail: A seat may not send pause.
    conflict:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: conflict
        detail: You are not sitting out.
    illegal_action:
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: illegal_action
        detail: A raise must be to at least 20 (BET-4).
        rule: BET-4
        legal_actions:
        - {type: fold, seen_seq: 12}
        - {type: call, seen_seq: 12}
        - {type: raise, to: 20, seen_seq: 12}
        - {type: protect, card: 'flasks:4', seen_seq: 12}
        - {type: protect, card: 'flasks:8', seen_seq: 12}
    invalid:
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: invalid
        detail: 'too: Unknown field ''too''. Did you mean ''to''?'
        field: too
    malformed:
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: malformed
        detail: The body is empty. Send a JSON object.
    unauthorized:
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthorized
        detail: This app key has been revoked.
    unsigned:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: unsigned
        detail: This seat has a key, so each action needs seen_seq and proof.
    not_found:
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: not_found
        detail: There is no such game for this token.
    stale:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: stale
        detail: The game is at event 15, not 13. Look at it again.
    cursor_expired:
      value:
        type: about:blank
        title: Gone
        status: 410
        code: cursor_expired
        detail: This cursor is too old, or from before a restore.
    deleted:
      value:
        type: about:blank
        title: Gone
        status: 410
        code: deleted
        detail: This game was deleted. It ended at event 12.
        receipt:
          game: 7b0c5e1a-3f52-4d0e-9a66-2c1d8e4f7a90
          seq: 12
          hash: dd63ba16f9609975b696c90b2f517438547de80fa1b2b2ab07a79530c148e203
          signature:
            key: 139e3940e64b5491
            value: 0d33f7e85695fbbca3163ca18901f27e63591396dac144e359638b52ea1c25bc7da0633aea5f39bea6e5ac48e335af9f2a3661f7770ea941eeb1b3c729cf200b
    too_large:
      value:
        type: about:blank
        title: Content Too Large
        status: 413
        code: too_large
        detail: The body may have 1,048,576 bytes.
    key_reused:
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: key_reused
        detail: This Idempotency-Key was used for another request.
    rate_limited:
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: rate_limited
        detail: One caller may make 2,000 requests a second.
    unavailable:
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: unavailable
        detail: The database is unavailable.
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: An app key, or the token of its staff, a seat, an entrant or the spectators.
