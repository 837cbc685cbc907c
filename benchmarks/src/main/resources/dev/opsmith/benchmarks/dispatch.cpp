// PyTorch's dispatcher, called from C++. Prints nanoseconds, one figure a line.
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/add.h>
#include <ATen/ops/ones.h>
#include <torch/library.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

// It does what Probes.choose does.
__attribute__((noinline)) at::Tensor choose(const at::Tensor& self, const at::Tensor& other, int64_t index) {
  return index == 0 ? self : other;
}

TORCH_LIBRARY(probes, m) { m.def("choose(Tensor self, Tensor other, int index) -> Tensor"); }
TORCH_LIBRARY_IMPL(probes, CPU, m) { m.impl("choose", TORCH_FN(choose)); }

template <typename Call>
void report(Call call) {
  constexpr int calls = 1000000;
  double best = 1e9;
  for (int batch = 0; batch < 8; batch++) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++) call();
    best = std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls);
  }
  std::printf("%f\n", best);
}

int main() {
  // The fastest way that PyTorch has: it skips the layers for gradients.
  c10::InferenceMode mode;
  at::Tensor a = at::ones({1}), b = at::ones({1});
  auto boxed = c10::Dispatcher::singleton().findSchemaOrThrow("probes::choose", "");
  auto typed = boxed.typed<decltype(choose)>();
  report([&] { choose(a, b, 1); });
  report([&] { typed.call(a, b, 1); });
  report([&] {
    torch::jit::Stack stack{a, b, 1};
    boxed.callBoxed(stack);
  });
  report([&] { at::add(a, b); });
}
