// A textbook breadth-first search: a queue over a flat array. A ride stops at a nearer square.
#include <algorithm>
#include <cstdint>
#include <memory>

template <bool rides>
static void search(const uint8_t *blocked, int width, int height, const int *steps, int step_count, int start,
                   int32_t *distance) {
  std::fill(distance, distance + width * height, -1);
  std::unique_ptr<int[]> queue(new int[width * height]);
  int head = 0, tail = 0;
  distance[start] = 0;
  queue[tail++] = start;
  while (head < tail) {
    const int here = queue[head++], moves = distance[here] + 1;
    const int from_x = here % width, from_y = here / width;
    for (int step = 0; step < step_count; ++step) {
      const int dx = steps[2 * step], dy = steps[2 * step + 1];
      for (int x = from_x + dx, y = from_y + dy; x >= 0 && x < width && y >= 0 && y < height; x += dx, y += dy) {
        const int there = y * width + x;
        if (distance[there] < 0) {
          if (blocked[there]) break;
          distance[there] = moves;
          queue[tail++] = there;
        } else if (distance[there] < moves) {
          break;
        }
        if (!rides) break;
      }
    }
  }
}

extern "C" void distance_map(const uint8_t *blocked, int width, int height, const int *steps, int step_count,
                             bool rides, int start_x, int start_y, int32_t *distance) {
  (rides ? search<true> : search<false>)(blocked, width, height, steps, step_count, start_y * width + start_x, distance);
}
