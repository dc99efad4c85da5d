#include "look/glossary.h"

#include "look/widgets.h"

#include <QFile>
#include <QHelpEvent>
#include <QRegularExpression>
#include <QToolTip>

#include <map>

namespace indt::ui {
namespace {

struct Term {
    QRegularExpression pattern;
    QString paragraph;
};

/// From the rows "| **Term** / another form | Meaning |".
std::vector<Term> readTerms() {
    QFile page(":/docs/terms.md");
    page.open(QIODevice::ReadOnly);
    std::vector<Term> terms;
    for (QString line : QString::fromUtf8(page.readAll()).split('\n')) {
        if (!line.startsWith("| **"))
            continue;
        const QStringList cells = line.remove("**").split('|', Qt::SkipEmptyParts);
        QStringList forms = cells[0].trimmed().split(" / ");
        const QString paragraph = forms.front() + ": " + cells[1].trimmed();
        std::ranges::transform(forms, forms.begin(),
                               [](const QString& form) { return QRegularExpression::escape(form); });
        terms.push_back({QRegularExpression("(?<![\\w-])(" + forms.join('|') + ")s?(?!\\w)",
                                            QRegularExpression::CaseInsensitiveOption),
                         paragraph});
    }
    return terms;
}

class Explainer : public QObject {
public:
    Explainer(QWidget& widget, std::function<QString(QPoint)> explanationAt)
        : QObject(&widget), explanationAt_(std::move(explanationAt)) {}

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return false;
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString explanation = explanationAt_(help->pos());
        if (!explanation.isEmpty())
            QToolTip::showText(help->globalPos(), plainTip(explanation), static_cast<QWidget*>(watched));
        return !explanation.isEmpty();
    }

private:
    std::function<QString(QPoint)> explanationAt_;
};

} // namespace

QString explanationOf(const QString& text) {
    static const std::vector<Term> terms = readTerms();
    std::multimap<qsizetype, QString> byPlace;
    for (const Term& term : terms)
        if (const QRegularExpressionMatch match = term.pattern.match(text); match.hasMatch())
            byPlace.emplace(match.capturedStart(), term.paragraph);
    QStringList paragraphs;
    for (const auto& [place, paragraph] : byPlace)
        paragraphs << paragraph;
    return paragraphs.join("\n\n");
}

void explainOnHover(QWidget& widget, std::function<QString(QPoint)> explanationAt) {
    widget.installEventFilter(new Explainer(widget, std::move(explanationAt)));
}

} // namespace indt::ui
