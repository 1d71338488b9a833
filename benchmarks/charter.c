/* Charter between two players of `money:card=Scribe`, with the rules and the bots fused into one loop.
 *
 * It knows only the cards that those bots ever hold, and keeps no note of what each seat has seen. It draws
 * from the same streams as the engine, so the two must agree on every game.
 */
#include "streams.h"

enum { PLAYERS = 2, HAND = 5, ROUNDS = 40, EMPTY_PILES = 3, SCRIBES = 2, LATE = 4, SCRIBE_DRAWS = 3 };
enum { PENNY, SHILLING, GUINEA, COTTAGE, MANOR, CITADEL, SCRIBE, KINDS, NOTHING = -1 };
enum { CARDS = 0 }; /* the source of chance */

static const int COST[KINDS] = {0, 3, 7, 2, 5, 9, 4}, PILE[KINDS] = {30, 30, 20, 8, 8, 8, 10};
static const int START[KINDS] = {7, 0, 0, 3, 0, 0, 0}, COINS[KINDS] = {1, 2, 4, 0, 0, 0, 0};
static const int POINTS[KINDS] = {0, 0, 0, 1, 3, 7, 0};

typedef struct {
    int deck[KINDS], hand[KINDS], discard[KINDS], deck_size, scribes, points;
} Player;

static inline void draw(Player *me, int count, uint64_t *stream) {
    while (count--) {
        if (me->deck_size == 0)
            for (int card = 0; card < KINDS; card++) {
                me->deck_size += me->deck[card] = me->discard[card];
                me->discard[card] = 0;
            }
        if (me->deck_size == 0) return;
        int before = below(stream, me->deck_size--), picked = 0;
        for (int card = 0; card < KINDS - 1; card++) picked += (before -= me->deck[card]) >= 0;
        me->deck[picked]--, me->hand[picked]++;
    }
}

static inline int choose(const Player *me, const int *market, int coins) {
#define CAN_BUY(card) (market[card] > 0 && COST[card] <= coins)
    if (CAN_BUY(CITADEL)) return CITADEL;
    if (CAN_BUY(MANOR) && market[CITADEL] <= LATE) return MANOR;
    if (CAN_BUY(COTTAGE) && market[CITADEL] <= LATE / 2) return COTTAGE;
    if (CAN_BUY(GUINEA)) return GUINEA;
    if (CAN_BUY(SCRIBE) && me->scribes < SCRIBES) return SCRIBE;
    return CAN_BUY(SHILLING) ? SHILLING : NOTHING;
}

/* Fills a row for each game: its turns, a bit for each winner, and each seat's points. */
void play(int64_t seed, int64_t games, int32_t (*rows)[2 + PLAYERS]) {
    const uint64_t key = derive(derive(0, seed), CARDS);
    for (int64_t game = 0; game < games; game++) {
        uint64_t stream = derive(key, game);
        Player players[PLAYERS] = {0};
        int market[KINDS], turns = 0, emptied = 0;

        for (int card = 0; card < KINDS; card++) market[card] = PILE[card];
        for (Player *me = players; me < players + PLAYERS; me++) {
            for (int card = 0; card < KINDS; card++) {
                me->deck_size += me->deck[card] = START[card];
                me->points += START[card] * POINTS[card];
            }
            draw(me, HAND, &stream);
        }
        while (emptied < EMPTY_PILES && turns < ROUNDS * PLAYERS) {
            Player *me = &players[turns++ % PLAYERS];
            int played = me->hand[SCRIBE] > 0, coins = 0;
            me->hand[SCRIBE] -= played;
            draw(me, played * SCRIBE_DRAWS, &stream);
            for (int card = 0; card < KINDS; card++) coins += COINS[card] * me->hand[card];
            int bought = choose(me, market, coins);
            if (bought != NOTHING) {
                me->discard[bought]++, me->points += POINTS[bought], me->scribes += bought == SCRIBE;
                if (--market[bought] == 0) emptied += bought == CITADEL ? EMPTY_PILES : 1;
            }
            me->discard[SCRIBE] += played;
            for (int card = 0; card < KINDS; card++) me->discard[card] += me->hand[card], me->hand[card] = 0;
            draw(me, HAND, &stream);
        }

        int first = players[0].points, second = players[1].points;
        rows[game][0] = turns, rows[game][1] = (first >= second) | (second >= first) << 1;
        rows[game][2] = first, rows[game][3] = second;
    }
}
