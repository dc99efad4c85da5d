#include "reading/workbook/xml_reader.h"

#include "base/error.h"
#include "data/limits.h"

#include <expat.h>
#include <utility>

namespace indt {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

class XmlParser {
public:
    XmlParser(const ZipArchive& archive, const XmlHandlers& handlers) : archive_(archive), handlers_(handlers) {
        if (!parser_)
            throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** attributes) {
                guarded(self, &XmlParser::open, XmlElement{localName(name), attributes});
            },
            [](void* self, const char* name) { guarded(self, &XmlParser::close, localName(name)); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
            guarded(self, &XmlParser::addText, std::string_view(text, static_cast<std::size_t>(length)));
        });
        // A workbook has no document type, whose entities could swell it past any limit.
        XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
            XML_StopParser(static_cast<XmlParser*>(self)->parser_.get(), XML_FALSE);
        });
    }

    /// An empty chunk is the end.
    void feed(std::string_view chunk) {
        const auto status =
            XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), chunk.empty() ? 1 : 0);
        if (failure_)
            std::rethrow_exception(failure_);
        if (status != XML_STATUS_OK)
            archive_.refuseAsDamaged();
        bytesSinceTag_ += chunk.size();
        if (bytesSinceTag_ > 8 * limits::cellBytes) // escapes make a text several times as long
            throw Error({archive_.name()}, "a cell is longer than the limit of 1 MiB. Shorten it.");
    }

private:
    /// Nothing may be thrown through Expat.
    template <class Event>
    static void guarded(void* context, void (XmlParser::*take)(const Event&), const Event& event) {
        auto& self = *static_cast<XmlParser*>(context);
        try {
            if (!self.failure_)
                (self.*take)(event);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    void open(const XmlElement& element) {
        constexpr int deepest = 100;
        if (++depth_ > deepest)
            archive_.refuseAsDamaged();
        text_.clear();
        bytesSinceTag_ = 0;
        handlers_.onOpen(element);
    }

    void close(const std::string_view& name) {
        --depth_;
        if (handlers_.onClose)
            handlers_.onClose(name, text_);
        text_.clear();
    }

    void addText(const std::string_view& text) { text_ += text; }

    const ZipArchive& archive_;
    const XmlHandlers& handlers_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::string text_;
    std::size_t bytesSinceTag_ = 0;
    int depth_ = 0;
    std::exception_ptr failure_;
};

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
    for (const char* const* pair = attributes; *pair != nullptr; pair += 2)
        if (localName(pair[0]) == attribute)
            return pair[1];
    return {};
}

void readXml(const ZipArchive& archive, const std::string& entry, const XmlHandlers& handlers,
             const JobControl& control) {
    XmlParser parser(archive, handlers);
    bool wanted = true;
    const auto feed = [&](std::string_view chunk) {
        parser.feed(chunk);
        wanted = !handlers.hasEnough || !handlers.hasEnough();
        return wanted;
    };
    archive.read(entry, feed, control);
    if (wanted)
        parser.feed({});
}

} // namespace indt
