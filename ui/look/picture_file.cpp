#include "look/picture_file.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace indt::ui {

std::string pictureBytes(Format format, QSizeF size, Medium medium, const std::function<void(QPaintDevice&)>& paint) {
    constexpr int dotsPerInch = 96;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == Format::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(dotsPerInch);
        svg.setSize(size.toSize());
        svg.setViewBox(QRectF({}, size));
        svg.setTitle("indt");
        paint(svg);
    } else if (format == Format::Pdf) {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("indt");
        pdf.setResolution(dotsPerInch);
        pdf.setPageSize(QPageSize(size / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paint(pdf);
    } else {
        constexpr double sharpUpTo = 10e6;
        const double forScreen = size.width() * size.height() < sharpUpTo ? 2 : 1;
        const double sharpness = medium == Medium::Paper ? 300.0 / dotsPerInch : forScreen;
        QImage image((size * sharpness).toSize(), QImage::Format_RGB32);
        if (image.isNull())
            throw std::bad_alloc();
        image.setDevicePixelRatio(sharpness);
        image.fill(Qt::white);
        paint(image);
        if (medium == Medium::Paper) {
            image.setDotsPerMeterX(qRound(sharpness * unitsIn(100)));
            image.setDotsPerMeterY(image.dotsPerMeterX());
        }
        image.save(&buffer, "PNG");
    }
    return buffer.data().toStdString();
}

} // namespace indt::ui
