#include "reading/totals.h"

#include "base/text.h"

#include <algorithm>

namespace indt {
namespace {

using Suspect = TotalFinder::Suspect;

/// One column's values in some rows.
struct Terms {
    double sum = 0;
    double largest = 0;
    std::size_t count = 0;
    std::size_t nonZero = 0;

    void add(double value) {
        if (std::isnan(value))
            return;
        sum += value;
        largest = std::max(largest, std::abs(value));
        ++count;
        nonZero += value != 0 ? 1 : 0;
    }
};

/// Within the rounding of the total as it is written, and of terms that were rounded after it was taken.
bool roundsTo(double exact, double written) {
    double step = 1;
    while (step > 1e-6 && std::abs(std::remainder(written, step)) > 1e-3 * step)
        step /= 10;
    return std::abs(exact - written) <= step / 2 + 1e-3 * std::abs(exact);
}

/// How a row's numbers compare with the rows that it might sum up.
struct Arithmetic {
    std::size_t numbers = 0; ///< that are not zero
    std::size_t sums = 0;
    std::size_t means = 0;
    bool severalTerms = false;
    bool towering = false; ///< a sum of many terms that exceeds them all, which does not happen by chance

    bool addsUp() const { return sums > 0 && 2 * (sums + means) >= numbers; }
    bool averages() const { return means > 0 && sums + means == numbers; }
};

/// Goes down the table with the sums of all rows so far, and of those since the last total.
class Ledger {
public:
    Ledger(const Table& table, Row first) : next_(first) {
        for (const Column& column : table.columns)
            if (column.kind == ColumnKind::Numeric && !column.style.isTime())
                accounts_.push_back({column.values.get()});
    }

    void addUpTo(Row end) {
        for (Account& account : accounts_)
            for (Row row = next_; row < end; ++row) {
                account.all.add((*account.values)[row]);
                account.group.add((*account.values)[row]);
            }
        next_ = std::max(next_, end);
    }

    void closeGroup(Row total) {
        next_ = total + 1;
        for (Account& account : accounts_)
            account.group = {};
    }

    Arithmetic check(Row row) const {
        constexpr std::size_t manyTerms = 5;
        Arithmetic found;
        for (const auto& [values, all, group] : accounts_) {
            const double value = (*values)[row];
            if (std::isnan(value) || value == 0)
                continue;
            ++found.numbers;
            const Terms& terms = roundsTo(group.sum, value) ? group : all;
            if (roundsTo(terms.sum, value)) {
                ++found.sums;
                found.severalTerms |= terms.nonZero > 1;
                found.towering |= terms.nonZero >= manyTerms && std::abs(value) > terms.largest;
            } else if (all.count > 1 && roundsTo(all.sum / static_cast<double>(all.count), value)) {
                ++found.means;
            }
        }
        return found;
    }

private:
    struct Account {
        const std::vector<double>* values;
        Terms all;
        Terms group;
    };

    std::vector<Account> accounts_;
    Row next_;
};

/// Whether no other row has this row's cell. An empty cell, and a word among numbers, count as its own.
bool hasOwnCell(const Column& column, Row row) {
    return std::count(column.values->begin(), column.values->end(), (*column.values)[row]) <= 1;
}

bool hasOwnCategories(const Table& table, Row row) {
    return std::all_of(table.columns.begin(), table.columns.end(), [&](const Column& column) {
        return column.kind == ColumnKind::Numeric || hasOwnCell(column, row);
    });
}

[[noreturn]] void refuseDoubtful(const Table& table, const Suspect& suspect) {
    throw Error({table.source, suspect.line}, "this row is labelled as a total, but its numbers are not the sums of "
                                              "the rows above. Remove it or, if it is data, give it another label.");
}

/// A label such as "Total" may also be a category. It marks subtotals only if most rows that have it add up.
std::vector<std::size_t> subtotalsAmong(std::span<const Suspect> suspects, const Table& table, Ledger& ledger) {
    std::vector<std::size_t> lines;
    std::vector<Suspect> failed;
    bool severalTerms = false;
    Ledger trial = ledger;
    for (const Suspect& suspect : suspects) {
        if (suspect.label == Label::Mean || suspect.label == Label::Figure)
            continue;
        trial.addUpTo(suspect.row);
        const Arithmetic found = trial.check(suspect.row);
        if (found.addsUp()) {
            severalTerms |= found.severalTerms;
            lines.push_back(suspect.line);
        } else if (suspect.label == Label::Sum) {
            failed.push_back(suspect);
        }
        if (found.addsUp() || suspect.label == Label::Sum)
            trial.closeGroup(suspect.row);
    }
    if (!severalTerms || lines.size() <= failed.size())
        return {};
    if (!failed.empty())
        refuseDoubtful(table, failed.front());
    ledger = trial;
    return lines;
}

/// The labelled rows that end the table. One that proves itself vouches for the others, such as "Max" beside "Mean".
std::vector<std::size_t> closingTotals(std::span<const Suspect> suspects, const Table& table, Ledger& ledger,
                                       bool afterSubtotals) {
    std::vector<std::size_t> lines;
    bool vouched = false;
    for (const Suspect& suspect : suspects) {
        ledger.addUpTo(suspect.row);
        const Arithmetic found = ledger.check(suspect.row);
        const bool unlikeData =
            suspect.label != Label::Mention && hasOwnCell(table.columns[suspect.column], suspect.row);
        const bool proven = (found.addsUp() && (found.severalTerms || afterSubtotals)) ||
                            (unlikeData && suspect.label != Label::Figure && found.averages());
        const bool onlyALabel =
            suspect.label == Label::Sum && found.numbers == 0 && hasOwnCategories(table, suspect.row);
        vouched |= proven || onlyALabel;
        if (!vouched && suspect.label == Label::Sum && (unlikeData || afterSubtotals))
            refuseDoubtful(table, suspect);
        if (proven || unlikeData) {
            lines.push_back(suspect.line);
            ledger.closeGroup(suspect.row);
        }
    }
    return vouched ? lines : std::vector<std::size_t>();
}

bool sumsUpTheRest(const Table& table) {
    Ledger below(table, 1);
    below.addUpTo(static_cast<Row>(table.rows));
    const Arithmetic found = below.check(0);
    return found.addsUp() && found.towering;
}

} // namespace

void TotalFinder::see(const Record& row, const Layout& layout) {
    int labelsLeft = 2; // one stands to the left, so the cells of a wide table are not all searched
    for (std::size_t column = 0; column < row.cells.size() && labelsLeft > 0; ++column) {
        const std::string_view cell = row.cells[column];
        if (cell.empty() || (cell.front() >= '+' && cell.front() <= '9')) // how numbers begin
            continue;
        --labelsLeft;
        if (const Label label = labelOf(cell); label != Label::None) {
            suspects_.push_back({rows_, row.line, label, column});
            break;
        }
    }
    if (layout.linesOfSums.contains(row.line) && (suspects_.empty() || suspects_.back().row != rows_))
        suspects_.push_back({rows_, row.line, Label::Mention});
    ++rows_;
}

TotalFinder::Verdict TotalFinder::judge(const Table& table, std::span<const ColumnRule> rules) const {
    constexpr std::size_t mostClosingRows = 10;
    std::vector<Suspect> suspects = suspects_;
    std::erase_if(suspects, [&](const Suspect& suspect) {
        const std::vector<std::string>& known = rules[suspect.column].categories;
        return !known.empty() &&
               std::binary_search(known.begin(), known.end(), table.columns[suspect.column].text(suspect.row));
    });
    if (!suspects.empty() && suspects.front().row == 0 && sumsUpTheRest(table))
        return {{suspects.front().line}};
    std::size_t closing = 0;
    while (closing < std::min(suspects.size(), mostClosingRows) &&
           suspects[suspects.size() - 1 - closing].row == rows_ - 1 - closing)
        ++closing;

    Ledger ledger(table, 0);
    std::vector<std::size_t> lines =
        subtotalsAmong(std::span(suspects).first(suspects.size() - closing), table, ledger);
    const std::vector<std::size_t> last =
        closingTotals(std::span(suspects).last(closing), table, ledger, !lines.empty());
    lines.insert(lines.end(), last.begin(), last.end());
    const auto kept = std::find_if(suspects.begin(), suspects.end(), [&](const Suspect& suspect) {
        return suspect.label == Label::Sum && !std::binary_search(lines.begin(), lines.end(), suspect.line);
    });
    return {lines, kept == suspects.end() ? 0 : kept->line};
}

} // namespace indt
