#include "reading/workbook/workbook.h"

#include "base/error.h"

#include <charconv>
#include <filesystem>
#include <map>

namespace indt {
namespace {

struct Relation {
    std::string kind; ///< the last word of its type, such as "worksheet"
    std::string entry;
};

/// The entries that one entry refers to, by their ids. Those of the empty name are the archive's own.
std::map<std::string, Relation> relationsOf(const ZipArchive& archive, const std::filesystem::path& entry,
                                            const JobControl& control) {
    std::map<std::string, Relation> relations;
    const std::string list = (entry.parent_path() / "_rels" / entry.filename()).string() + ".rels";
    const auto add = [&](const XmlElement& element) {
        const std::string_view type = element["Type"];
        const auto target = (entry.parent_path() / element["Target"]).lexically_normal().relative_path();
        relations[std::string(element["Id"])] = {std::string(type.substr(type.rfind('/') + 1)), target};
    };
    if (archive.has(list))
        readXml(archive, list, {add}, control);
    return relations;
}

/// Empty if there is none of that kind.
std::string entryOfKind(const std::map<std::string, Relation>& relations, std::string_view kind) {
    for (const auto& [id, relation] : relations)
        if (relation.kind == kind)
            return relation.entry;
    return {};
}

bool isTrue(std::string_view attribute) {
    return attribute == "1" || attribute == "true";
}

std::vector<CellFormat> readFormats(const ZipArchive& archive, const std::string& entry, const JobControl& control) {
    std::map<std::size_t, CellFormat> own;
    std::vector<CellFormat> formats;
    std::string list;
    const auto open = [&](const XmlElement& element) {
        const std::size_t number = wholeNumberIn(element["numFmtId"]).value_or(0);
        if (element.name == "numFmts" || element.name == "cellXfs")
            list = element.name;
        else if (list == "numFmts" && element.name == "numFmt")
            own[number] = formatOfCode(element["formatCode"]);
        else if (list == "cellXfs" && element.name == "xf")
            formats.push_back(own.contains(number) ? own[number] : builtInFormat(number));
    };
    const auto close = [&](std::string_view name, std::string_view) {
        if (name == list)
            list.clear();
    };
    readXml(archive, entry, {open, close}, control);
    return formats;
}

} // namespace

Workbook::Workbook(ByteSource& bytes, const JobControl& control) : archive(bytes) {
    const std::string main = entryOfKind(relationsOf(archive, "", control), "officeDocument");
    std::map<std::string, Relation> relations = relationsOf(archive, main, control);
    const auto open = [&](const XmlElement& element) {
        if (element.name == "workbookPr" && isTrue(element["date1904"]))
            dates = DateSystem::From1904;
        if (element.name == "calcPr")
            awaitsCalculation = isTrue(element["fullCalcOnLoad"]);
        if (element.name != "sheet")
            return;
        if (const Relation& relation = relations[std::string(element["id"])]; relation.kind == "worksheet")
            sheets.push_back({std::string(element["name"]), relation.entry, element["state"].ends_with("idden")});
    };
    if (main.ends_with(".xml"))
        readXml(archive, main, {open}, control);
    if (sheets.empty())
        throw Error({archive.name()}, "this is a zip archive, but no .xlsx workbook. Save an .ods or .xlsb workbook as "
                                      ".xlsx or CSV, and unpack any other archive.");

    if (const std::string entry = entryOfKind(relations, "styles"); !entry.empty())
        formats = readFormats(archive, entry, control);
    if (const std::string entry = entryOfKind(relations, "sharedStrings"); archive.has(entry))
        readXml(archive, entry,
                {[&](const XmlElement& element) { texts.open(element); },
                 [&](std::string_view name, std::string_view text) { texts.close(name, text); }},
                control);
    sharedTexts = texts.size();
}

std::optional<std::size_t> wholeNumberIn(std::string_view text) {
    std::size_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    return failure == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace indt
