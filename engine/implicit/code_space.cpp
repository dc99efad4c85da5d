#include "implicit/code_space.h"

#include "base/error.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace indt {
namespace {

const SharedModel& sharedOf(const ImplicitForest& model) {
    if (!model.shared)
        throw Error("This needs a shared model, and the run has other networks. Fit it with {method shared}."_message);
    return *model.shared;
}

/// A column per tree.
Eigen::MatrixXf centredCodes(const SharedModel& model) {
    const auto size = static_cast<Eigen::Index>(model.codeSize());
    Eigen::MatrixXf codes(size, std::ssize(model.codes));
    for (Eigen::Index tree = 0; tree < codes.cols(); ++tree)
        codes.col(tree) = Eigen::VectorXf::Map(model.codeOf(tree).data(), size);
    codes.colwise() -= codes.rowwise().mean().eval();
    return codes;
}

/// Each tree's place on the two directions along which the codes vary most, by subspace iteration: a long code's
/// covariance would not fit in memory. A few more directions than two make it converge quickly.
Eigen::MatrixXf leadingComponents(const Eigen::MatrixXf& codes, const JobControl& control) {
    constexpr Eigen::Index directions = 8;
    constexpr int rounds = 30;
    Random random(0);
    Eigen::MatrixXf basis(codes.cols(), std::min(directions, codes.cols()));
    for (float& number : basis.reshaped())
        number = static_cast<float>(random.normal());
    for (int round = 0; round < rounds; ++round) {
        control.throwIfStopped();
        const Eigen::HouseholderQR<Eigen::MatrixXf> factors(codes.transpose() * (codes * basis));
        basis = factors.householderQ() * Eigen::MatrixXf::Identity(basis.rows(), basis.cols());
    }
    const Eigen::MatrixXf images = codes * basis;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(images.transpose() * images);
    Eigen::MatrixXf places = Eigen::MatrixXf::Zero(codes.cols(), 2);
    for (Eigen::Index rank = 0; rank < std::min<Eigen::Index>(2, basis.cols()); ++rank) {
        const Eigen::Index at = basis.cols() - 1 - rank;
        places.col(rank) = basis * solver.eigenvectors().col(at) * std::sqrt(std::max(solver.eigenvalues()[at], 0.0F));
    }
    return places;
}

} // namespace

CodeSpace::CodeSpace(const ImplicitForest& model, const Schema& schema)
    : shared_(sharedOf(model)), codec_(model.codec(schema)) {
    const Eigen::VectorXd lengths = centredCodes(shared_).cast<double>().rowwise().norm();
    const Code first = codeOf(0);
    for (Eigen::Index number = 0; number < lengths.size(); ++number) // one tree has no spread, so its size stands in
        deviations_.push_back(trees() > 1 ? lengths[number] / std::sqrt(trees()) : std::abs(first[number]));
}

Code CodeSpace::jittered(Code code, double scale, Random& random) const {
    for (std::size_t number = 0; number < code.size(); ++number)
        code[number] += static_cast<float>(scale * deviations_[number] * random.normal());
    return code;
}

Tree CodeSpace::decode(const Code& code, const JobControl& control) const {
    return decodeTree(shared_.networksFor(code), codec_, control).tree;
}

Code between(const Code& from, const Code& to, double share) {
    Code code(from.size());
    for (std::size_t number = 0; number < code.size(); ++number)
        code[number] = std::lerp(from[number], to[number], static_cast<float>(share));
    return code;
}

ForestMap mapForest(const SharedModel& model, const JobControl& control) {
    const Eigen::MatrixXf codes = centredCodes(model);
    const Eigen::MatrixXf places = leadingComponents(codes, control);
    const double variance = codes.squaredNorm();
    ForestMap map{.explained = variance > 0 ? std::min(places.squaredNorm() / variance, 1.0) : 1};
    for (Eigen::Index tree = 0; tree < codes.cols(); ++tree)
        map.points.push_back({places(tree, 0), places(tree, 1)});
    codes.colwise().squaredNorm().minCoeff(&map.typical);
    codes.colwise().squaredNorm().maxCoeff(&map.unusual);
    return map;
}

} // namespace indt
