/* Wild Vikings between four random players, with the rules and the players fused into one loop.
 *
 * It is the ceiling for the engine's speed, and a second implementation of the published rules. It
 * draws from the same streams as the engine, so the two must agree on every game.
 */
#include "streams.h"

enum { PLAYERS = 4, SHIPS = 3, JOKER = 3, KINDS = 4, COPIES = 15, HAND = 6, JEWELS = 40 };
enum { BLACK = 3, CARD = 4, FACES = 6 };
enum { DIE, PILE, ORDER, FIRST_SEAT = 16 };

static inline int draw(uint64_t *stream, int *pile, int *size) {
    int place = below(stream, (*size)--);
    int card = (place >= pile[0]) + (place >= pile[0] + pile[1]) + (place >= pile[0] + pile[1] + pile[2]);
    pile[card]--;
    return card;
}

/* Fills a row for each game: its rolls, a bit for each winner, and each seat's jewels. */
void play(int64_t seed, int64_t games, int32_t (*rows)[2 + PLAYERS]) {
    const uint64_t key = derive(0, seed);
    for (int64_t game = 0; game < games; game++) {
        uint64_t die = derive(derive(key, DIE), game), cards = derive(derive(key, PILE), game);
        uint64_t order = derive(derive(key, ORDER), game), whims[PLAYERS];
        int row[SHIPS] = {0, 1, 2}, cargo[SHIPS] = {1, 1, 1}, supply = JEWELS - SHIPS;
        int pile[KINDS] = {COPIES, COPIES, COPIES, COPIES}, size = KINDS * COPIES, discards[KINDS] = {0};
        int hands[PLAYERS][KINDS] = {{0}}, jewels[PLAYERS] = {0}, rolls = 0;

        for (int last = SHIPS - 1; last > 0; last--) {
            int other = below(&order, last + 1), ship = row[last];
            row[last] = row[other], row[other] = ship;
        }
        for (int seat = 0; seat < PLAYERS; seat++) {
            whims[seat] = derive(derive(key, FIRST_SEAT + seat), game);
            for (int dealt = 0; dealt < HAND; dealt++) hands[seat][draw(&cards, pile, &size)]++;
        }

        for (;;) {
            int roller = rolls++ % PLAYERS, face = below(&die, FACES);
            if (face <= BLACK) {
                if (supply-- == 0) break;
                cargo[face == BLACK ? below(&whims[roller], SHIPS) : face]++;
            } else if (face == CARD) {
                for (int step = 0; step < PLAYERS; step++) {
                    if (size == 0)
                        for (int card = 0; card < KINDS; card++)
                            size += pile[card] = discards[card], discards[card] = 0;
                    if (size > 0) hands[(roller + step) % PLAYERS][draw(&cards, pile, &size)]++;
                }
            } else {
                int ship = row[0], bid = 0, buyer = 0;
                row[0] = row[1], row[1] = row[2], row[2] = ship;
                if (cargo[ship] == 0) continue;
                for (int step = 0; step < PLAYERS; step++) {
                    int seat = (roller + step) % PLAYERS, room = hands[seat][ship] + hands[seat][JOKER] - bid;
                    int raise = room > 0 ? below(&whims[seat], room + 1) : 0;
                    bid += raise, buyer = raise ? seat : buyer;
                }
                if (bid > 0) {
                    int *hand = hands[buyer], coloured = bid < hand[ship] ? bid : hand[ship];
                    hand[ship] -= coloured, discards[ship] += coloured;
                    hand[JOKER] -= bid - coloured, discards[JOKER] += bid - coloured;
                    jewels[buyer] += cargo[ship], cargo[ship] = 0;
                }
            }
        }

        int top = -1, winners = 0;
        for (int seat = 0; seat < PLAYERS; seat++) {
            int *hand = hands[seat], rank = jewels[seat] * 64 + hand[0] + hand[1] + hand[2] + hand[3];
            winners = rank > top ? 1 << seat : winners | (rank == top) << seat;
            top = rank > top ? rank : top;
            rows[game][2 + seat] = jewels[seat];
        }
        rows[game][0] = rolls, rows[game][1] = winners;
    }
}
