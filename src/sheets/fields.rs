//! What a column can hold, and the names that accounting packages give it.

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Field {
    Contact,
    Email,
    BankDetails,
    Number,
    Date,
    DueDate,
    PaidDate,
    Amount,
    AmountPaid,
    AmountRemaining,
    Status,
    Approval,
    Memo,
    Description,
    Quantity,
    UnitPrice,
    LineAmount,
    Tax,
    Type,
    Currency,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Bill,
    Invoice,
}

impl Field {
    /// As [`plain`] writes them. If a sheet has two, the earlier one wins.
    fn names(self) -> &'static str {
        match self {
            Self::Contact => {
                "vendor vendorname vendordisplayname supplier suppliername supplierdisplayname payee \
                 payeename customer customername customerdisplayname customerfullname client \
                 clientname contactname displayname name company companyname businessname billto \
                 contact fullname from to"
            }
            Self::Email => {
                "email emailaddress mainemail primaryemail contactemail vendoremail supplieremail \
                 customeremail clientemail paymentemail billingemail remittanceemail mail"
            }
            Self::BankDetails => {
                "bankdetails routingnumber routingno routing aba abanumber abaroutingnumber \
                 bankroutingnumber accountnumber accountno acctno acctnumber bankaccount \
                 bankaccountnumber bankaccountno iban sortcode bsb"
            }
            Self::Number => {
                "billno billnumber invoicenumber invoiceno invno invoicenum num number no docnumber \
                 docno documentnumber documentno refnumber refno referencenumber referenceno \
                 invoice bill reference ref"
            }
            Self::Date => {
                "billdate invoicedate date transactiondate txndate issuedate dateissued issued \
                 documentdate"
            }
            Self::DueDate => "duedate due datedue dueon dueby paymentdue paymentduedate",
            Self::PaidDate => "paiddate datepaid paidon fullypaidondate fullypaidon paymentdate",
            Self::Amount => {
                "total totalamount invoicetotal billtotal grandtotal gross grossamount amount \
                 invoiceamount billamount originalamount"
            }
            Self::AmountPaid => "amountpaid invoiceamountpaid paidamount totalpaid paid paidtodate",
            Self::AmountRemaining => {
                "amountremaining openbalance amountdue invoiceamountdue dueamount balancedue balance \
                 outstanding amountoutstanding outstandingbalance remaining remainingbalance \
                 unpaidamount openamount"
            }
            Self::Status => {
                "paymentstatus status billstatus invoicestatus paidstatus appaid arpaid"
            }
            Self::Approval => "approval approvalstatus",
            Self::Memo => {
                "memo memodescription notes note billdescription message customermessage \
                 messageoninvoice comment comments"
            }
            Self::Description => {
                "description linedescription itemdescription lineitemdescription \
                 billlineitemdescription invoicelineitemdescription productservicedescription \
                 productservice itemproductservice item itemname product details"
            }
            Self::Quantity => {
                "quantity qty itemquantity linequantity lineitemquantity billlineitemquantity \
                 invoicelineitemquantity hours"
            }
            Self::UnitPrice => {
                "unitprice unitamount rate itemrate price salesprice priceeach unitcost \
                 lineitemprice billlineitemunitprice invoicelineitemprice"
            }
            Self::LineAmount => {
                "lineamount itemamount linetotal lineitemamount billlineitemamount \
                 invoicelineitemamount"
            }
            Self::Tax => "tax taxamount linetaxamount itemtaxamount salestax vat",
            Self::Type => "transactiontype type txntype documenttype",
            Self::Currency => "currency currencycode",
        }
    }

    /// The field that has this plain name, and how far down its list that name is.
    pub fn named(name: &str) -> Option<(Self, usize)> {
        let place = |field: Self| field.names().split(' ').position(|it| it == name);
        (Self::VARIANTS.iter()).find_map(|&field| Some((field, place(field)?)))
    }

    pub fn all_names() -> String {
        let names: Vec<_> = Self::VARIANTS.iter().map(Self::to_string).collect();
        names.join(", ")
    }
}

impl Kind {
    /// What a column's or a file's plain name says, if it says one thing.
    pub fn hinted_by(name: &str) -> Option<Self> {
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let name_is_of_a_bill = has(&["bill"]) && !has(&["billto", "billing", "billcom"]);
        match (
            name_is_of_a_bill
                || name == "from"
                || has(&["vendor", "supplier", "payee", "payable", "purchase"]),
            name == "to" || has(&["customer", "client", "billto", "receivable", "sales"]),
        ) {
            (true, false) => Some(Self::Bill),
            (false, true) => Some(Self::Invoice),
            _ => None,
        }
    }
}

/// Only the letters and digits of a name, in lower case: `*Invoice #` becomes `invoiceno`.
pub fn plain(text: &str) -> String {
    let letters = text.nfkc().flat_map(char::to_lowercase);
    let letters: String = letters
        .filter(|&it| it.is_alphanumeric() || it == '#')
        .collect();
    letters.replace('#', "no")
}

/// A header's plain name. A unit such as `(USD)` is no part of it, but `VAT %` is not `VAT`.
pub fn name_of_column(header: &str) -> String {
    let header = &header.replace('%', "percent");
    let is_scaled = ["percent", "000", "thousand"]
        .iter()
        .any(|it| header.to_lowercase().contains(it));
    let (whole, before_unit) = (plain(header), header.split(['(', '[']).next().map(plain));
    match Field::named(&whole) {
        None if !is_scaled => before_unit
            .unwrap_or_default()
            .trim_end_matches("usd")
            .to_owned(),
        _ => whole,
    }
}
