#include "window/manual.h"

#include "look/theme.h"
#include "look/widgets.h"

#include <QDialog>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace indt::ui {

namespace {

/// Qt sets Markdown tightly, with double lines around every cell.
void loosen(QTextDocument& page) {
    for (QTextBlock block = page.begin().next(); block.isValid(); block = block.next())
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(18);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        }
    for (QTextFrame* frame : page.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().line);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellPadding(4);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
}

} // namespace

void showManual(QWidget* parent) {
    static constexpr auto pages = std::to_array<std::pair<const char*, const char*>>({
        {"Study the networks", "tour-networks"},
        {"Find a readable tree", "tour-tree"},
        {"Explain a model", "tour-model"},
        {"The window", "window"},
        {"Terms", "terms"},
        {"Data files", "data"},
        {"Fair scores", "scores"},
        {"Importing models", "importing"},
        {"The method", "method"},
        {"Small trees", "small-trees"},
        {"The laboratory", "laboratory"},
        {"Python", "python"},
        {"Command line", "command-line"},
        {"File formats", "formats"},
        {"Architecture", "architecture"},
        {"Measurements", "measurements"},
        {"Changelog", "changelog"},
    });
    auto* window = new QDialog(parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle("indt manual");
    auto* contents = named(new QListWidget, {"contents", "Contents", ""});
    auto* page = named(new QTextBrowser, {"manual", "Manual page", ""});
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(14);
    for (const auto& [title, file] : pages)
        contents->addItem(title);
    contents->setFixedWidth(contents->sizeHintForColumn(0) + 30);
    window->setLayout(inRow({contents, page}));
    QObject::connect(contents, &QListWidget::currentRowChanged, page,
                     [page](int row) { page->setSource(QUrl(QString("qrc:/docs/") + pages[row].second + ".md")); });
    QObject::connect(page, &QTextBrowser::sourceChanged, contents, [page, contents](const QUrl& source) {
        loosen(*page->document());
        const QSignalBlocker quiet(contents);
        for (int row = 0; row < contents->count(); ++row)
            if (source.fileName() == QString(pages[row].second) + ".md")
                contents->setCurrentRow(row);
    });
    contents->setCurrentRow(0);
    window->resize(sizeOnScreen(*window, {960, 700}));
    window->show();
}

} // namespace indt::ui
