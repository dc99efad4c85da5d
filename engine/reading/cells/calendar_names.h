#pragma once

#include <map>
#include <string>
#include <string_view>

namespace indt {

/// The months' names and their short forms in every language that has a code of two letters. The keys are in small
/// letters and have no full stop. A name that two languages give to different months, such as "listopad", is left out.
const std::map<std::string, int>& monthNames();

/// The month from 1 that the word names, or 0. An English name may be cut to any three letters or more.
int englishMonth(std::string_view word);
int monthInAnyLanguage(std::string_view word);

bool isEnglishWeekday(std::string_view word);
bool isWeekdayInAnyLanguage(std::string_view word);

} // namespace indt
