#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace indt {

/// Threads that stay alive between loops, because a loop here may last well under a millisecond.
class ThreadPool {
public:
    using Body = std::function<void(std::size_t item, std::size_t worker)>;

    /// At most `threads` workers (0: one per core), and no more than there are `items` to share out.
    /// There are fewer if the system cannot start that many.
    ThreadPool(int threads, std::size_t items);
    ~ThreadPool();

    std::size_t size() const { return threads_.size() + 1; }

    /// Runs `body` for every item, and rethrows the first exception. The calling thread is worker 0.
    void forEach(std::size_t count, const Body& body);

private:
    void serve(std::size_t worker);
    void drain(std::size_t worker);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    const Body* body_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::size_t loop_ = 0;
    std::size_t busy_ = 0;
    bool closing_ = false;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;
};

} // namespace indt
