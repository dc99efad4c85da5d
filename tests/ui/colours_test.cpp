#include "support/suite.h"
#include "ui/driver.h"

#include <QToolButton>

#include <numeric>

namespace indt::test {

class ColoursTest : public QObject {
    Q_OBJECT

    using Triple = std::array<double, 3>;
    using Vision = std::array<Triple, 3>;

    /// On linear RGB: normal vision, and then Machado, Oliveira and Fernandes's (2009) protan, deutan and tritan.
    static constexpr std::array<Vision, 4> visions{{
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
        {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
        {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
    }};

    static Triple mapped(const Vision& matrix, const Triple& colour) {
        Triple result{};
        for (std::size_t row = 0; row < 3; ++row)
            result[row] =
                std::clamp(std::inner_product(colour.begin(), colour.end(), matrix[row].begin(), 0.0), 0.0, 1.0);
        return result;
    }

    /// CIELAB, in which a distance of about 2 is just seen.
    static Triple seenAs(const QColor& colour, const Vision& vision) {
        constexpr Vision toXyzOverWhite{{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}};
        Triple linear{colour.redF(), colour.greenF(), colour.blueF()};
        for (double& part : linear)
            part = part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        Triple f = mapped(toXyzOverWhite, mapped(vision, linear));
        for (double& part : f)
            part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
        return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
    }

    static double leastDistance(std::span<const QColor> some, std::span<const QColor> others, const Vision& vision) {
        double least = 1e9;
        for (const QColor& one : some)
            for (const QColor& other : others) {
                const Triple a = seenAs(one, vision);
                const Triple b = seenAs(other, vision);
                least = &one == &other ? least : std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
            }
        return least;
    }

private slots:
    void eachScaleIsItsOwnAndSafeForColourBlindness() {
        std::vector<QColor> classes;
        for (std::size_t label = 0; label < 7; ++label)
            classes.push_back(ui::classColour(label));
        for (const ui::Palette palette : {ui::Palette::Light, ui::Palette::Dark}) {
            const auto& errors = ui::themeOf(palette).errors;
            const auto& curves = ui::themeOf(palette).curves;
            VERIFY_AT_LEAST(leastDistance(classes, errors, visions[0]), 25);
            VERIFY_AT_LEAST(leastDistance(classes, curves, visions[0]), 25);
            VERIFY_AT_LEAST(leastDistance(curves, errors, visions[0]), 25);
            const double graver = palette == ui::Palette::Light ? -1 : 1;
            for (const Vision& vision : visions) {
                VERIFY_AT_LEAST(leastDistance(classes, classes, vision), 15);
                VERIFY_AT_LEAST(leastDistance(curves, curves, vision), 15);
                for (std::size_t level = 1; level < errors.size(); ++level)
                    VERIFY_AT_LEAST(graver * (seenAs(errors[level], vision)[0] - seenAs(errors[level - 1], vision)[0]),
                                    6);
            }
        }
    }

    void twentySixClassesHaveColoursOfTheirOwn() {
        for (std::size_t a = 0; a < 26; ++a)
            for (std::size_t b = 0; b < a; ++b) {
                const QColor one = ui::classColour(a);
                const QColor other = ui::classColour(b);
                VERIFY_AT_LEAST(
                    std::hypot(one.red() - other.red(), one.green() - other.green(), one.blue() - other.blue()), 50);
            }
    }

    void aLeafsBarAndTheChosenStepStandOutInBothPalettes() {
        Driver user;
        user.click("iris");
        user.choose("method", "α-MAML");
        user.enter("trees", "2");
        user.trainAndFit();
        user.choose("colour", "Prediction");
        user.diagram().zoomBy(2 / user.diagram().zoom());
        user.viewer().select(2); // all of whose rows are of the first class
        for (int palette = 0; palette < 2; ++palette) {
            user.trigger("darkAction");
            const QRectF box = user.diagram().scene()->layout().find(2)->box;
            const QImage diagram = user.diagram().grab().toImage();
            const auto colourAt = [&](QPointF point) {
                return diagram.pixelColor(user.diagram().panes()[0].toDevice.map(point).toPoint());
            };
            const std::array barAndFill{colourAt({box.center().x(), box.bottom() - 4.5}),
                                        colourAt({box.left() + 4, box.center().y()})};
            QCOMPARE(barAndFill[0], ui::classColour(0));
            VERIFY_AT_LEAST(leastDistance(barAndFill, barAndFill, visions[0]), 25);
            for (QToolButton* step : user.window.findChildren<QToolButton*>("step"))
                QCOMPARE(step->grab().toImage().pixelColor(4, step->height() / 2) == ui::theme().accent,
                         step->text() == "solve");
        }
    }
};

const bool coloursRegistered = registerSuite<ColoursTest>("colours");

} // namespace indt::test

#include "colours_test.moc"
