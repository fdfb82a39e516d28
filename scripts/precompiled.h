// What nearly every source includes from outside the project. scripts/with-precompiled parses it once.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <variant>
#include <vector>

#ifdef ORIEL_PRECOMPILE_TESTS
#include <gmock/gmock.h>

#include <fstream>
#include <glm/ext/matrix_transform.hpp>
#include <random>
#endif
