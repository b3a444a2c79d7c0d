// The textbook retrograde solver, for endings without pawns on 8x8: a dense index, a count of each
// position's remaining moves, a queue, and un-moves. It finds where White mates, and uses no symmetry.
#include <cstdint>
#include <cstring>
#include <vector>

namespace {

constexpr int TAKEN = 64, PLACES = 65, MOST_MEN = 5;
constexpr uint8_t ILLEGAL = 255;
using Squares = uint64_t;

Squares bit(int square) { return Squares{1} << square; }

struct Man {
    bool white, royal, rides;
    std::vector<std::vector<int>> rays[64];
    Squares sights[64] = {}, between[64][64] = {};

    Man(char letter, bool white) : white(white), royal(letter == 'K'), rides(strchr("QRB", letter)) {
        for (int dx = -2; dx <= 2; dx++)
            for (int dy = -2; dy <= 2; dy++) {
                int length = dx * dx + dy * dy;
                if ((length == 1 && strchr("KQR", letter)) || (length == 2 && strchr("KQB", letter)) ||
                    (length == 5 && letter == 'N'))
                    for (int from = 0; from < 64; from++) add_ray(from, dx, dy);
            }
    }

    void add_ray(int from, int dx, int dy) {
        std::vector<int> ray;
        Squares passed = 0;
        for (int x = from % 8 + dx, y = from / 8 + dy; 0 <= x && x < 8 && 0 <= y && y < 8; x += dx, y += dy) {
            int to = 8 * y + x;
            ray.push_back(to);
            sights[from] |= bit(to);
            between[from][to] = passed;
            passed |= bit(to);
            if (!rides) break;
        }
        if (!ray.empty()) rays[from].push_back(ray);
    }
};

struct Solver {
    std::vector<Man> men;
    int count = 0, kings[2], at[MOST_MEN];
    uint32_t strides[MOST_MEN], size = 1;
    Squares occupied;
    // plies[white to move][index] is 0 until White is known to mate, and then one more than the plies.
    std::vector<uint8_t> plies[2], remaining;
    std::vector<uint32_t> queue;

    explicit Solver(const char* material) {
        for (bool white = true; *material; material++)
            if (*material == 'v') white = false;
            else men.emplace_back(*material, white);
        for (; count < int(men.size()); count++) {
            strides[count] = size;
            size *= men[count].royal ? 64 : PLACES;
            if (men[count].royal) kings[men[count].white] = count;
        }
        for (auto* each : {&plies[0], &plies[1], &remaining}) each->assign(size, 0);
    }

    // Sets up a position. False if two men share a square.
    bool place(uint32_t index) {
        bool apart = true;
        occupied = 0;
        for (int man = 0; man < count; man++) {
            if (men[man].royal) at[man] = index % 64, index /= 64;
            else at[man] = index % PLACES, index /= PLACES;
            if (at[man] == TAKEN) continue;
            apart &= !(occupied & bit(at[man]));
            occupied |= bit(at[man]);
        }
        return apart;
    }

    bool in_check(bool white) const {
        int king = at[kings[white]];
        for (int man = 0; man < count; man++)
            if (men[man].white != white && at[man] != TAKEN && men[man].sights[at[man]] & bit(king) &&
                !(men[man].between[at[man]][king] & occupied))
                return true;
        return false;
    }

    int count_black_moves(uint32_t index) const {
        int moves = 0;
        for (int man = 0; man < count; man++) {
            if (men[man].white || at[man] == TAKEN) continue;
            for (const auto& ray : men[man].rays[at[man]])
                for (int to : ray) {
                    uint32_t next = index + (to - at[man]) * strides[man];
                    if (!(occupied & bit(to))) {
                        moves += plies[1][next] != ILLEGAL;
                        continue;
                    }
                    for (int victim = 0; victim < count; victim++)
                        if (at[victim] == to && men[victim].white && !men[victim].royal)
                            moves += plies[1][next + (TAKEN - to) * strides[victim]] != ILLEGAL;
                    break;
                }
        }
        return moves;
    }

    void reach(bool white, uint32_t index, int value) {
        if (plies[white][index] || (!white && --remaining[index])) return;
        plies[white][index] = value;
        queue.push_back(2 * index + white);
    }

    void take_back(bool white, uint32_t index, int value) {
        place(index);
        for (int man = 0; man < count; man++) {
            if (men[man].white != white || at[man] == TAKEN) continue;
            for (const auto& ray : men[man].rays[at[man]])
                for (int from : ray) {
                    if (occupied & bit(from)) break;
                    uint32_t earlier = index + (from - at[man]) * strides[man];
                    reach(white, earlier, value);
                    for (int victim = 0; victim < count; victim++)
                        if (at[victim] == TAKEN && men[victim].white != white)
                            reach(white, earlier + (at[man] - TAKEN) * strides[victim], value);
                }
        }
    }

    void solve() {
        for (uint32_t index = 0; index < size; index++) {
            bool apart = place(index);
            for (bool white : {false, true})
                if (!apart || in_check(!white)) plies[white][index] = ILLEGAL;
        }
        for (uint32_t index = 0; index < size; index++) {
            if (plies[0][index]) continue;
            place(index);
            remaining[index] = count_black_moves(index);
            if (!remaining[index] && in_check(false)) plies[0][index] = 1, queue.push_back(2 * index);
        }
        for (size_t next = 0; next < queue.size(); next++) {
            uint32_t index = queue[next] / 2;
            bool white = queue[next] % 2;
            take_back(!white, index, plies[white][index] + 1);
        }
    }
};

}  // namespace

// With all the men on the board and White to move: the longest mate, and the won and the legal positions.
extern "C" void solve_ending(const char* material, int64_t* figures) {
    Solver solver(material);
    solver.solve();
    for (uint32_t index = 0; index < solver.size; index++) {
        int value = solver.plies[1][index];
        if (value == ILLEGAL || (solver.place(index), __builtin_popcountll(solver.occupied) < solver.count)) continue;
        if (value / 2 > figures[0]) figures[0] = value / 2;
        figures[1] += value > 0;
        figures[2]++;
    }
}
