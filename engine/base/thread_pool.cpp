#include "base/thread_pool.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <utility>

namespace indt {
namespace {

/// Under a cap on address space, threads get a quarter of it, and the work keeps the rest.
std::size_t affordableThreads() {
    constexpr std::size_t heapBytes = std::size_t{64} << 20U; // what malloc reserves for each thread
    std::size_t stackBytes = 0;
    if (pthread_attr_t usual; pthread_getattr_default_np(&usual) == 0) {
        pthread_attr_getstacksize(&usual, &stackBytes);
        pthread_attr_destroy(&usual);
    }
    rlimit space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return 1 + space.rlim_cur / 4 / (stackBytes + heapBytes);
}

} // namespace

ThreadPool::ThreadPool(int threads, std::size_t items) {
    const std::size_t wanted = threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency();
    const std::size_t workers = std::min({wanted, items, affordableThreads()});
    try {
        for (std::size_t worker = 1; worker < workers; ++worker)
            threads_.emplace_back([this, worker] { serve(worker); });
    } catch (const std::exception&) { // those that did start do the work, with the same result
    }
}

ThreadPool::~ThreadPool() {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    started_.notify_all();
}

void ThreadPool::forEach(std::size_t count, const Body& body) {
    std::unique_lock lock(mutex_);
    body_ = &body;
    count_ = count;
    next_ = 0;
    ++loop_;
    lock.unlock();
    started_.notify_all();
    drain(0);
    lock.lock();
    // A worker that has not woken yet finds no body, so a short loop never waits for the scheduler.
    finished_.wait(lock, [this] { return busy_ == 0; });
    body_ = nullptr;
    if (failure_)
        std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(std::size_t worker) {
    std::unique_lock lock(mutex_);
    for (std::size_t seen = 0;;) {
        started_.wait(lock, [&] { return closing_ || (loop_ != seen && body_ != nullptr); });
        if (closing_)
            return;
        seen = loop_;
        ++busy_;
        lock.unlock();
        drain(worker);
        lock.lock();
        if (--busy_ == 0)
            finished_.notify_one();
    }
}

void ThreadPool::drain(std::size_t worker) {
    try {
        for (std::size_t item = next_++; item < count_; item = next_++)
            (*body_)(item, worker);
    } catch (...) {
        next_ = count_;
        const std::lock_guard lock(mutex_);
        if (!failure_)
            failure_ = std::current_exception();
    }
}

} // namespace indt
