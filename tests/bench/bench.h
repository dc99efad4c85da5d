#pragma once

#include "data/dataset.h"

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace indt::test {

/// Timed by the clock on the wall, since the work is spread over threads. Without `times`, as often as fills a second.
void addBenchmark(const std::string& name, const std::function<void(benchmark::State&)>& body, int times = 0);

void forgetPeakMemory();
/// Of the whole process.
double peakMegabytes();

std::shared_ptr<const Dataset> housing();
/// The run of 100 unlimited regression trees on the housing set. It is fitted and saved when first asked for.
std::string housingRunFile();

void addEngineBenchmarks();
void addLargeForestBenchmarks();
void addMetaBenchmarks();
void addScaleBenchmarks();
void addWindowBenchmarks();

} // namespace indt::test
