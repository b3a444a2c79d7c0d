// A textbook breadth-first search: a queue over a flat array. A ride stops at a nearer square.
#include <algorithm>
#include <cstdint>
#include <queue>

extern "C" void distance_map(const uint8_t *blocked, int width, int height, const int *steps, int step_count,
                             bool rides, int start_x, int start_y, int32_t *distance) {
  std::fill(distance, distance + width * height, -1);
  std::queue<int> waiting;
  distance[start_y * width + start_x] = 0;
  waiting.push(start_y * width + start_x);
  while (!waiting.empty()) {
    const int here = waiting.front(), moves = distance[here] + 1;
    const int from_x = here % width, from_y = here / width;
    waiting.pop();
    for (int step = 0; step < step_count; ++step) {
      const int dx = steps[2 * step], dy = steps[2 * step + 1];
      for (int x = from_x + dx, y = from_y + dy; x >= 0 && x < width && y >= 0 && y < height; x += dx, y += dy) {
        const int there = y * width + x;
        if (blocked[there]) break;
        if (distance[there] < 0) {
          distance[there] = moves;
          waiting.push(there);
        } else if (distance[there] < moves) {
          break;
        }
        if (!rides) break;
      }
    }
  }
}
