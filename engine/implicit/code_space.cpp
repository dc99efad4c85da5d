#include "implicit/code_space.h"

#include "base/error.h"

#include <Eigen/Eigenvalues>

namespace indt {
namespace {

const SharedModel& sharedOf(const ImplicitForest& model) {
    if (!model.shared)
        throw Error("This needs a shared model, and the run has other networks. Fit it with {method shared}."_message);
    return *model.shared;
}

/// A column per tree.
Eigen::MatrixXd centredCodes(const SharedModel& model) {
    const Eigen::MatrixXd codes =
        Eigen::MatrixXf::Map(model.codes.data(), SharedModel::codeSize, static_cast<Eigen::Index>(model.size()))
            .cast<double>();
    return codes.colwise() - codes.rowwise().mean();
}

} // namespace

CodeSpace::CodeSpace(const ImplicitForest& model, const Schema& schema)
    : shared_(sharedOf(model)), codec_(model.codec(schema)) {
    const Eigen::MatrixXd codes = centredCodes(shared_);
    for (Eigen::Index number = 0; number < codes.rows(); ++number) // one tree has no spread, so its size stands in
        deviations_.push_back(trees() > 1 ? codes.row(number).norm() / std::sqrt(trees())
                                          : std::abs(shared_.codes[number]));
}

Code CodeSpace::codeOf(std::size_t tree) const {
    const std::span<const float> code = shared_.codeOf(tree);
    return {code.begin(), code.end()};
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

ForestMap mapForest(const SharedModel& model) {
    const Eigen::MatrixXd codes = centredCodes(model);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(codes * codes.transpose());
    const Eigen::MatrixXd places = solver.eigenvectors().rightCols(2).transpose() * codes;
    ForestMap map{.explained = model.size() > 1 ? places.squaredNorm() / codes.squaredNorm() : 1};
    for (Eigen::Index tree = 0; tree < codes.cols(); ++tree)
        map.points.push_back({places(1, tree), places(0, tree)});
    codes.colwise().squaredNorm().minCoeff(&map.typical);
    codes.colwise().squaredNorm().maxCoeff(&map.unusual);
    return map;
}

} // namespace indt
