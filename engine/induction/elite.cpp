#include "induction/elite.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

void addUsage(std::map<int, double>& usage, const Sketch& sketch, double sign) {
    std::size_t tests = 0;
    for (const Sketch::Part& part : sketch.parts)
        tests += part.isLeaf() ? 0 : part.rows;
    for (const Sketch::Part& part : sketch.parts)
        if (!part.isLeaf())
            usage[part.test.feature] += sign * static_cast<double>(part.rows) / static_cast<double>(tests);
}

} // namespace

double distanceBetween(const Sketch& a, const Sketch& b) {
    std::map<int, double> differences;
    addUsage(differences, a, 1);
    addUsage(differences, b, -1);
    double distance = 0;
    for (const auto& [feature, difference] : differences)
        distance += std::abs(difference) / 2;
    return distance;
}

bool Elite::isBetter(const Sketch& a, const Sketch& b) const {
    return std::abs(a.loss - b.loss) > set_.tolerance ? a.loss < b.loss : a.parts.size() < b.parts.size();
}

void Elite::offer(const Sketch& sketch) {
    const auto place = std::ranges::find_if(members_, [&](const Sketch& member) { return isBetter(sketch, member); });
    const auto isClose = [&](const Sketch& member) { return distanceBetween(sketch, member) < leastDistance_; };
    if ((place == members_.end() && members_.size() == capacity_) || std::any_of(members_.begin(), place, isClose))
        return;
    const auto rank = place - members_.begin();
    members_.erase(std::remove_if(place, members_.end(), isClose), members_.end());
    members_.insert(members_.begin() + rank, sketch);
    members_.resize(std::min(members_.size(), capacity_));
}

std::vector<Sketch> Elite::nearBest() const {
    constexpr std::size_t most = 5;
    constexpr double leastMargin = 0.03;
    const double loss = members_.front().loss;
    const auto rows = static_cast<double>(set_.rows());
    const double variance = set_.loss.varianceOfRow(loss / rows, rows);
    const double margin = std::max(leastMargin * loss, rows * std::sqrt(variance / static_cast<double>(set_.realRows)));
    std::vector<Sketch> near{members_.front()};
    while (near.size() < std::min(most, members_.size()) && members_[near.size()].loss <= loss + margin)
        near.push_back(members_[near.size()]);
    return near;
}

} // namespace indt
