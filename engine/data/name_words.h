// What a column's name says of its role.
#pragma once

#include <string_view>

namespace indt {

/// Such as patient and Subject#, by which studies name those whom they measure again and again.
bool namesStudySubject(std::string_view name);

/// Such as id, patient_id, customerId, userid and subject_no.
bool namesIdentifier(std::string_view name);

/// Such as year, Jahr, order_date and timestamp, but not income_per_year.
bool namesTime(std::string_view name);

} // namespace indt
