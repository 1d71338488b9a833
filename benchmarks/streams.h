/* The engine's random numbers, as in simkit/kit/chance.py. */
#include <stdint.h>

static const uint64_t GAMMA = 0x9E3779B97F4A7C15u;

static inline uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline uint64_t derive(uint64_t key, uint64_t number) { return mix((key ^ number) + GAMMA); }

static inline int below(uint64_t *stream, uint32_t count) {
    uint64_t product;
    do product = (mix(*stream += GAMMA) >> 32) * count;
    while ((uint32_t)product < count && (uint32_t)product < -count % count);
    return product >> 32;
}
