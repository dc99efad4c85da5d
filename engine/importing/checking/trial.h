#pragma once

#include "importing/checking/findings.h"

namespace indt {

/// The sample with a change to one input's numbers.
ModelRows withChanged(ModelRows rows, std::size_t input, const std::function<double(double)>& change);

/// Sets other forms of some rows beside the form that they have.
class Trial {
public:
    enum class Found { AtOnce, BySearch };

    Trial(const Pairing& pairing, ModelRows rows, std::size_t trees);

    const ModelRows& rows() const { return rows_; }
    const Fitness& given() const { return given_; }

    /// The covers or the answers must speak clearly for the other form, and neither against it.
    bool prefers(const ModelRows& form) const { return prefers(weigh(form), Found::AtOnce); }
    /// For a form that something else speaks for: it changes the covers' fit, and for the better.
    bool tolerates(const ModelRows& form) const { return weigh(form).misfit < given_.misfit; }

    /// Swaps two of `count` things at a time, as long as that helps. Returns their order if that is then preferred.
    /// `formOf` gives the rows under an order, and only the first `leading` things begin a swap.
    std::optional<Rows> betterOrder(std::size_t count, const std::function<ModelRows(const Rows&)>& formOf,
                                    std::span<const Row> leading) const;

    /// Shifts and stretches the input whose splits are furthest from their covers. Returns it if both covers and
    /// answers then gain clearly. Row weights and drift move the covers too, but to follow them costs the answers.
    std::optional<std::size_t> inputOnAnotherScale() const;

private:
    Fitness weigh(const ModelRows& rows) const;
    /// By how many standard errors the answers go better with the target.
    double gainOf(const Fitness& other) const;
    bool prefers(const Fitness& other, Found found) const;

    const Pairing& pairing_;
    ModelRows rows_;
    std::size_t trees_;
    Fitness given_;
};

} // namespace indt
