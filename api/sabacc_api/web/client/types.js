// @ts-check
// The parts of the API's replies that the page reads. openapi.yaml has them in full.

/**
 * @typedef {{type: string, seen_seq?: number} & Record<string, any>} Action
 * @typedef {{seq: number, type: string, by: number | string, command?: Action, data: any}} Entry
 * @typedef {{code: string, name: string, value: number | null, suit: string | null,
 *   copies: number}} Card
 * @typedef {{seat: number, cards: string[], name: string, total: number, details: object}} Shown
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string | null} name
 * @property {string} display_name
 * @property {string | null} player
 * @property {"bot" | "claimed" | "empty" | "given" | "open"} kind
 * @property {string | null} bot
 * @property {string | null} [public_key]
 * @property {string} state
 * @property {boolean} sitting_out
 * @property {boolean} leaving
 * @property {boolean} [awaiting_claim]
 * @property {number} stack
 * @property {number} [incoming]
 * @property {boolean} [owes_blind]
 * @property {(string | null)[]} cards
 * @property {(string | null)[]} field
 * @property {number} total
 * @property {string | null} hand_name
 * @property {Record<string, any>} details
 */

/**
 * @typedef {object} Result
 * @property {number} hand
 * @property {number[]} dealt_in
 * @property {number[]} winners
 * @property {Shown[]} shown
 * @property {number[]} net
 * @property {number[]} stacks
 * @property {string} rule
 * @property {string} explanation
 */

/**
 * @typedef {object} RealCards
 * @property {number} next_hand
 * @property {number | null} dealer
 * @property {number[]} dealt_in
 * @property {Record<string, number | undefined>} stakes
 * @property {number[]} blinds
 * @property {number[]} playable
 * @property {number} chips_in_play
 * @property {{hand: number, seat: number | null} | null} standing
 * @property {number[]} withdrawn
 * @property {boolean} end_due
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} ruleset
 * @property {Record<string, string>} metadata
 * @property {number} seq
 * @property {string} head
 * @property {boolean} scripted
 * @property {RealCards} [real_cards]
 * @property {string} [tournament]
 * @property {{hands?: number, minutes?: number, players?: number}} [ends]
 * @property {{played_ms?: number, read_at?: string}} [timer]
 * @property {Record<string, any>} pending_options
 * @property {{from_hand?: number, from_minute?: number, options: Record<string, any>} | null} next_level
 * @property {string[]} [ruled_out]
 * @property {string[]} [ruled_out_by_deal]
 * @property {number} hand
 * @property {number | null} round
 * @property {string} phase
 * @property {"active" | "paused" | "ended"} status
 * @property {boolean} ending
 * @property {"after_hand" | "after_game" | "referee"} reveal
 * @property {Record<string, any>} options
 * @property {number | null} turn
 * @property {number | null} turn_seconds
 * @property {string | null} deadline
 * @property {number | null} you
 * @property {number} sabacc_pot
 * @property {Seat[]} seats
 * @property {Action[]} legal_actions
 * @property {object | null} betting
 * @property {Result | null} last_hand
 * @property {{place: number, player: string, seat: number, going_out?: object}[]} places
 * @property {number[]} winners
 */

/**
 * @typedef {object} Hand
 * @property {number} hand
 * @property {boolean} finished
 * @property {boolean} revealed
 * @property {boolean} disclosed
 * @property {number} first_seq
 * @property {number} last_seq
 * @property {string} started_at
 * @property {{seat: number, display_name: string, player: string | null, stack: number}[]} seats
 * @property {Result | null} result
 */

/**
 * @typedef {{from: number, to: number, chips: number, pending: boolean, owed: number}} Transfer
 * @typedef {object} Dispute
 * @property {number} id
 * @property {number} hand
 * @property {"open" | "adjusted" | "dismissed"} status
 * @property {string} party
 * @property {string} opened_at
 * @property {{note: string | null, ruled_at: string, transfers: Transfer[]} | null} ruling
 */

/**
 * @typedef {{id: string, name: string, ruleset: string, options: Record<string, any>}} Preset
 */

/**
 * A rule set, with the look-ups that client/rulesets.js adds.
 * @typedef {object} Rules
 * @property {string} id
 * @property {string} name
 * @property {number} max_seats
 * @property {Card[]} deck
 * @property {string[]} actions
 * @property {Record<string, any>} options
 * @property {Record<string, any>} terms
 * @property {Preset[]} presets
 * @property {string} summary
 * @property {(code: string) => Card} card
 * @property {(id: string) => string | undefined} rule
 */

export {};
