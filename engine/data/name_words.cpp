#include "data/name_words.h"

#include "base/text.h"

#include <algorithm>
#include <set>

namespace indt {

namespace {

/// In small letters: "customerID" and "Customer id" both give "customer" and "id".
std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words;
    const auto isOfWord = [](char c) { return isLetter(c) || (c & 0x80) != 0; };
    char before = ' ';
    for (const char c : name) {
        if (isOfWord(c) && (!isOfWord(before) || (isCapital(c) && !isCapital(before))))
            words.emplace_back();
        if (isOfWord(c))
            words.back() += isCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
        before = c;
    }
    return words;
}

} // namespace

bool namesStudySubject(std::string_view name) {
    const std::string whole = joined(wordsOfName(name), "");
    return whole == "participant" || whole == "patient" || whole == "subject";
}

bool namesIdentifier(std::string_view name) {
    static const std::set<std::string> marks{"id", "uid", "pid", "uuid", "guid", "identifier", "subjid", "usubjid"};
    // Many words end in "id", and "number" mostly counts, so these need the name of what is identified.
    static const std::set<std::string> weakMarks{"id", "no", "nr", "nbr", "num", "number", "key"};
    static const std::set<std::string> owners{"account",  "client",    "customer", "cust",        "device",
                                              "employee", "household", "member",   "participant", "patient",
                                              "person",   "session",   "student",  "subject",     "user"};
    const std::vector<std::string> words = wordsOfName(name);
    if (words.empty())
        return false;
    if (marks.contains(words.back()) || (words.size() == 2 && words.front() == "id"))
        return true;
    const std::string whole = joined(words, "");
    return std::ranges::any_of(weakMarks, [&](const std::string& mark) {
        return whole.ends_with(mark) && owners.contains(whole.substr(0, whole.size() - mark.size()));
    });
}

bool namesTime(std::string_view name) {
    static const std::set<std::string> names{"year",  "yr",  "date", "datetime", "timestamp", "jahr", "datum", "année",
                                             "annee", "año", "ano",  "anno",     "fecha",     "jaar", "rok"};
    const std::vector<std::string> words = wordsOfName(name);
    return !words.empty() && names.contains(words.back()) && std::ranges::count(words, "per") == 0;
}

} // namespace indt
