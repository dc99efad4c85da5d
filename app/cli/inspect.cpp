#include "base/text.h"
#include "cli/reports.h"
#include "formats/schema_tensors.h"
#include "reading/columns/table_notes.h"
#include "reading/table_reader.h"
#include "workflow/importing.h"

namespace indt::cli {
namespace {

const char* typeOf(const Column& column) {
    if (column.ignored)
        return "ignored";
    return column.kind == ColumnKind::Numeric ? "numeric" : "categorical";
}

/// What was found, in the words of the options that would set it.
std::vector<std::pair<const char*, std::string>> findings(const Table& table) {
    const Settings found{findingsOf(table)};
    std::vector<std::pair<const char*, std::string>> list;
    for (const char* name : {"task", "delimiter", "decimal", "header"})
        list.emplace_back(name, settingNamed(name).get(found));
    return list;
}

std::string asJson(const Table& table, const std::vector<std::string>& notes) {
    Json columns = Json::array();
    for (const Column& column : table.columns) {
        Json object{{"name", column.name}, {"type", typeOf(column)}, {"missing", column.missing}};
        if (column.ignored)
            object["reason"] = explanation(*column.ignored);
        else if (column.kind == ColumnKind::Categorical)
            object["categories"] = column.categories;
        columns.push_back(withStyle(column.style, object));
    }
    const Column& target = table.columns[table.target];
    Json report{{"rows", table.usableRows()},
                {"rows_without_target", target.missing},
                {"target", target.name},
                {"classes", target.categories},
                {"columns", columns},
                {"format", fileFormatNames[static_cast<std::size_t>(table.layout.format)]},
                {"notes", notes}};
    for (const auto& [name, value] : findings(table))
        report[name] = value;
    if (table.layout.format == FileFormat::Workbook) {
        report["sheet"] = table.layout.sheets.chosen;
        report["sheets"] = table.layout.sheets.all;
    }
    return jsonText(report);
}

std::string asText(const Table& table) {
    const Column& target = table.columns[table.target];
    TextTable summary{{"rows", countText(table.usableRows())}, {"target", target.name}};
    if (table.task == Task::Classification)
        summary.push_back({"classes", shortened(joined(target.categories, ", "), 300)});
    for (const auto& [name, value] : findings(table))
        if (table.layout.format == FileFormat::Delimited || name == std::string_view("task"))
            summary.push_back({name, value});
    if (table.layout.format == FileFormat::Arff)
        summary.push_back({"format", "ARFF"});
    if (table.layout.format == FileFormat::Workbook)
        summary.push_back({"sheet", table.layout.sheets.chosen});
    TextTable columns{{"#", "column", "type", "missing", ""}};
    for (const Column& column : table.columns) {
        std::string remark = column.kind == ColumnKind::Categorical
                                 ? counted(column.categories.size(), "category", "categories")
                             : column.style == ValueStyle() ? ""
                                                            : describe(column.style);
        if (column.ignored)
            remark = std::string(explanation(*column.ignored)) +
                     (column.ignored == IgnoreReason::Asked || column.ignored == IgnoreReason::Weights
                          ? ""
                          : " (--keep uses it)");
        columns.push_back({std::to_string(columns.size()), shortened(column.name, 60), typeOf(column),
                           countText(column.missing), &column == &target ? "the target" : remark});
    }
    return tabulate(summary) + "\n" + tabulate(columns);
}

} // namespace

void inspect(const Arguments& arguments, Console& console) {
    if (isModelFile(arguments.data))
        throw modelWithoutData(arguments.data);
    const Table table = readTable(arguments.data, arguments.settings.reading, console.control());
    if (table.problem)
        throw Error(*table.problem);
    const std::vector<std::string> notes = withFlags(notesOn(table));
    console.print(arguments.json ? asJson(table, notes) : asText(table));
    console.note(notes);
}

} // namespace indt::cli
