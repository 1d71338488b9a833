/* Fenland between four players of `default`, with the rules and the bots fused into one loop.
 *
 * The seats are the Reavers, the Wardens, the Striders and the Brood. It draws from the same streams as the
 * engine, so the two must agree on every game.
 */
#include <stdlib.h>
#include <string.h>

#include "streams.h"

enum { PLAYERS = 4, HEXES = 37, RADIUS = 3, ROUNDS = 3, ACTIONS = 5, SUPPLY = 20, SIDES = 6, NOBODY = -1 };
enum { DIE = 0, FIRST_SEAT_STREAM = 16 };
enum { PASS, RECRUIT, MARCH };

/* Plain, forest, hills or town, row by row. */
static const char TERRAIN[] = "pffp" "fptpf" "fthhtf" "pphthpp" "fthhtf" "fptpf" "pffp";
static const char VALUE[] = "0110" "11211" "122221" "0124210" "122221" "11211" "0110";
static const int HOME[PLAYERS] = {0, 3, 36, 33}, TROOPS[PLAYERS] = {5, 7, 10, 1}, RECRUITS[PLAYERS] = {2, 2, 2, 3};
static const int SPEED[PLAYERS] = {2, 2, 3, 2}, ATTACK_DICE[PLAYERS] = {4, 0, 0, 0}, ARMOUR[PLAYERS] = {0, 1, 0, 0};
static const int SWORDS[SIDES] = {0, 0, 0, 1, 1, 2}, SHIELDS[SIDES] = {0, 0, 1, 0, 0, 0};

static int neighbours[HEXES][6], neighbour_count[HEXES], cost[HEXES], value[HEXES];

typedef struct {
    int troops[HEXES][PLAYERS], points[PLAYERS];
    uint64_t die, streams[PLAYERS];
} Game;

typedef struct {
    double value;
    int ties, first, second;
} Best;

static inline int least(int a, int b) { return a < b ? a : b; }

static void draw_the_map(void) {
    int q[HEXES], r[HEXES], count = 0;
    for (int row = -RADIUS; row <= RADIUS; row++)
        for (int column = -RADIUS; column <= RADIUS; column++)
            if (abs(row + column) <= RADIUS) q[count] = column, r[count++] = row;
    for (int here = 0; here < HEXES; here++) {
        cost[here] = TERRAIN[here] == 'f' ? 2 : 1, value[here] = VALUE[here] - '0', neighbour_count[here] = 0;
        for (int there = 0; there < HEXES; there++) {
            int dq = q[there] - q[here], dr = r[there] - r[here];
            if (abs(dq) + abs(dr) + abs(dq + dr) == 2) neighbours[here][neighbour_count[here]++] = there;
        }
    }
}

static inline int most_of_a_rival(const Game *game, int place, int seat) {
    int most = 0;
    for (int rival = 0; rival < PLAYERS; rival++)
        if (rival != seat && game->troops[place][rival] > most) most = game->troops[place][rival];
    return most;
}

static inline int reach(const Game *game, int seat, int start, int *reached) {
    int budget = SPEED[seat], count = 0, frontier[4 * HEXES], waiting = 1;
    unsigned char spent[HEXES];
    memset(spent, budget + 1, HEXES);
    spent[start] = 0, frontier[0] = start;
    for (int next = 0; next < waiting; next++) {
        int here = frontier[next], so_far = spent[here];
        if (so_far >= budget || (here != start && most_of_a_rival(game, here, seat))) continue;
        for (int number = 0; number < neighbour_count[here]; number++) {
            int there = neighbours[here][number], total = so_far + cost[there];
            if (total >= spent[there]) continue;
            if (spent[there] > budget) reached[count++] = there;
            spent[there] = total, frontier[waiting++] = there;
        }
    }
    return count;
}

static inline double part_won(int mine, int theirs) {
    return mine > theirs ? 1 + 0.05 * least(mine - theirs, 3) : mine == theirs && mine > 0 ? 0.5 : 0;
}

static inline double gain(const Game *game, int seat, int place, int more) {
    int mine = game->troops[place][seat], theirs = most_of_a_rival(game, place, seat);
    return value[place] * (part_won(mine + more, theirs) - part_won(mine, theirs));
}

static inline void consider(Best *best, uint64_t *stream, double worth, int first, int second) {
    if (best->ties == 0 || worth > best->value) *best = (Best){worth, 1, first, second};
    else if (worth == best->value && below(stream, ++best->ties) == 0) best->first = first, best->second = second;
}

static inline double worth_of_a_march(const Game *game, int seat, int start) {
    int goals[HEXES], count = reach(game, seat, start, goals);
    double best = -1e9;
    for (int size = 1; size <= game->troops[start][seat]; size++) {
        double there = -1e9;
        for (int goal = 0; goal < count; goal++) {
            double gained = gain(game, seat, goals[goal], size);
            there = gained > there ? gained : there;
        }
        there += gain(game, seat, start, -size);
        best = there > best ? there : best;
    }
    return best;
}

static inline void battle(Game *game, int place, int attacker, int defender) {
    int *troops = game->troops[place], swords[2] = {0}, shields[2] = {0};
    int dice[2] = {least(troops[attacker], 3) + ATTACK_DICE[attacker], least(troops[defender], 3)};
    for (int side = 0; side < 2; side++)
        while (dice[side]--) {
            int face = below(&game->die, SIDES);
            swords[side] += SWORDS[face], shields[side] += SHIELDS[face];
        }
    int hits = swords[0] - shields[1] - (TERRAIN[place] == 'h') - ARMOUR[defender];
    if (hits > 0) troops[defender] -= least(troops[defender], hits);
    if ((hits = swords[1] - shields[0]) > 0) troops[attacker] -= least(troops[attacker], hits);
}

static inline void march(Game *game, int seat, int start) {
    uint64_t *stream = &game->streams[seat];
    int goals[HEXES], count = reach(game, seat, start, goals);
    Best send = {0}, attack = {0};
    for (int goal = 0; goal < count; goal++)
        for (int size = 1; size <= game->troops[start][seat]; size++)
            consider(&send, stream, gain(game, seat, start, -size) + gain(game, seat, goals[goal], size), goals[goal], size);
    game->troops[start][seat] -= send.second, game->troops[send.first][seat] += send.second;
    for (int step = 1; step < PLAYERS; step++)
        if (game->troops[send.first][(seat + step) % PLAYERS]) consider(&attack, stream, 1, (seat + step) % PLAYERS, 0);
    if (attack.ties) battle(game, send.first, seat, attack.first);
}

static inline void take_turn(Game *game, int seat) {
    uint64_t *stream = &game->streams[seat];
    int spare = SUPPLY;
    for (int place = 0; place < HEXES; place++) spare -= game->troops[place][seat];
    Best best = {0, 1, PASS, 0};
    for (int place = 0; place < HEXES; place++) {
        int troops = game->troops[place][seat];
        if (spare > 0 && (place == HOME[seat] || (troops && TERRAIN[place] == 't')))
            consider(&best, stream, 0.6 * RECRUITS[seat] + 0.05 * value[place], RECRUIT, place);
        if (troops) consider(&best, stream, worth_of_a_march(game, seat, place), MARCH, place);
    }
    if (best.first == RECRUIT) game->troops[best.second][seat] += least(RECRUITS[seat], spare);
    if (best.first == MARCH) march(game, seat, best.second);
}

static inline void score_round(Game *game) {
    for (int place = 0; place < HEXES; place++) {
        int most = most_of_a_rival(game, place, NOBODY), leaders = 0;
        for (int seat = 0; seat < PLAYERS; seat++) leaders += game->troops[place][seat] == most;
        for (int seat = 0; most && seat < PLAYERS; seat++)
            if (game->troops[place][seat] == most) game->points[seat] += leaders == 1 ? value[place] : value[place] / 2;
    }
}

/* Fills a row for each game: its turns, a bit for each winner, and each seat's points. */
void play(int64_t seed, int64_t games, int32_t (*rows)[2 + PLAYERS]) {
    const uint64_t key = derive(0, seed);
    draw_the_map();
    for (int64_t number = 0; number < games; number++) {
        Game game = {.die = derive(derive(key, DIE), number)};
        for (int seat = 0; seat < PLAYERS; seat++) {
            game.streams[seat] = derive(derive(key, FIRST_SEAT_STREAM + seat), number);
            game.troops[HOME[seat]][seat] = TROOPS[seat];
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int turn = 0; turn < ACTIONS * PLAYERS; turn++) take_turn(&game, (round + turn) % PLAYERS);
            score_round(&game);
        }

        int most = 0, winners = 0;
        for (int seat = 0; seat < PLAYERS; seat++) most = game.points[seat] > most ? game.points[seat] : most;
        for (int seat = 0; seat < PLAYERS; seat++) {
            winners |= (game.points[seat] == most) << seat;
            rows[number][2 + seat] = game.points[seat];
        }
        rows[number][0] = ROUNDS * ACTIONS * PLAYERS, rows[number][1] = winners;
    }
}
